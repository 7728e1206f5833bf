package engine

import "testing"

func TestAHiddenCaseSparesTheProcessThatSamplesCanUse(t *testing.T) {
	clean, used := &sharedProcess{}, &sharedProcess{hasSeenHidden: true}
	pool := &sharedPool{idle: []*sharedProcess{clean, used}}
	if pool.take(true) != used {
		t.Fatal("a hidden case took the clean process, though another was idle")
	}
	if pool.take(true) != clean {
		t.Error("a hidden case did not take the only idle process")
	}
}
