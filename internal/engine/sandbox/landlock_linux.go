package sandbox

import (
	"errors"
	"fmt"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// The versions of Landlock that brought each right.
const (
	landlockRefer      = 2
	landlockTruncation = 3
	landlockSockets    = 9
)

// landlockVersion is 0 if the kernel has no Landlock.
func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

// applyLandlock limits the calling thread's files to the view and the work folder.
func applyLandlock(s setup) error {
	abi, err := ll.LandlockGetABIVersion()
	if err != nil {
		return fmt.Errorf("the kernel has no Landlock, or it is turned off: %w", err)
	}
	work := landlock.RWDirs(s.Work)
	// Asking the first version for this right would turn Landlock off altogether.
	if abi >= landlockRefer {
		work = work.WithRefer()
	}
	rules := []landlock.Rule{work, landlock.RWFiles(devices...)}
	for _, b := range s.View.Binds {
		if b.IsDir {
			rules = append(rules, landlock.RODirs(b.Source))
		} else {
			rules = append(rules, landlock.ROFiles(b.Source))
		}
	}
	return restrictThread(landlock.V6.BestEffort(), rules...)
}

func restrictThread(config landlock.Config, rules ...landlock.Rule) error {
	ruleset, flags, err := config.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	if ruleset < 0 {
		return errors.New("the kernel's Landlock enforces none of the rules")
	}
	defer closeFDs(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}
