package web

// Reload reads the course again. If that has a fault, the one before stays.
func (s *Server) Reload() error {
	if err := s.Catalog.Reload(); err != nil {
		s.Log.Error("the course was not reloaded", "error", err)
		return err
	}
	s.statements.Clear()
	s.boards.Clear()
	for _, warning := range s.Catalog.Get().Warnings {
		s.Log.Warn(warning)
	}
	s.Log.Info("course reloaded", "problems", len(s.Catalog.Get().Problems))
	return nil
}
