package model

import "time"

// Draft is what a user has in the editor for one problem and one language. It is never judged.
type Draft struct {
	User              int64
	Problem, Language string
	// Time is that of its last edit.
	Time  time.Time
	Files []DraftFile
}

// DraftFile is one file of a draft. It is stored as JSON.
type DraftFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
