package web

import "time"

// recordEvery is how often the history of marks is brought up to date, in case the server is killed.
const recordEvery = 5 * time.Minute

// recordMarks enters the marks as they are now in their history. What a rejudge or an edit of the course then does to
// them shows as a move, also if the course is edited while the server is down.
func (s *Server) recordMarks() {
	if s.books == nil {
		return
	}
	if err := s.books.Record(); err != nil {
		s.Log.Error("the history of marks was not brought up to date", "error", err)
	}
}

// keepRecording records the marks now, from time to time, and once more when the server closes.
func (s *Server) keepRecording() {
	ticker := time.NewTicker(recordEvery)
	defer ticker.Stop()
	for {
		s.recordMarks()
		select {
		case <-ticker.C:
		case <-s.closing:
			s.recordMarks()
			return
		}
	}
}
