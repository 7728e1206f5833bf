package web

import "errors"

// errScores says that a course was reloaded, but its scores could not all be stored.
var errScores = errors.New("the course was reloaded, but not all scores follow it yet")

// Reload reads the course again, and makes the scores follow it. If it has a fault, the one before stays.
func (s *Server) Reload() error {
	s.recordMarks()
	defer s.recordMarks()
	if err := s.Catalog.Reload(); err != nil {
		s.Log.Error("the course was not reloaded", "error", err)
		return err
	}
	s.statements.Clear()
	err := s.Catalog.Rescore(s.Storage)
	s.boards.Clear()
	if err != nil {
		s.Log.Error(errScores.Error(), "error", err)
		return errScores
	}
	for _, warning := range s.Catalog.Get().Warnings {
		s.Log.Warn(warning)
	}
	s.Log.Info("course reloaded", "problems", len(s.Catalog.Get().Problems))
	return nil
}
