package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// Publish writes grades.csv, the feedback and the folder's other files again, unless they have the latest marks.
func (b *Book) Publish(ctx context.Context) error {
	return b.locked(ctx, func(now *snapshot) error {
		if b.isPublished(now) {
			return nil
		}
		// A grading that is still judging has the usual staging folder.
		out := &folder{dir: b.request.Out, staging: ".staging-marks"}
		if err := out.clearStaging(); err != nil {
			return failure(err)
		}
		defer os.RemoveAll(out.staged("")) // or else the next one clears it
		err := now.writeOutputs(ctx, out, nil)
		if errors.Is(err, errUnfinished) {
			return err
		}
		if err != nil {
			return failure(err)
		}
		return failure(b.db.SetPublished(now.marks.version()))
	})
}

func (b *Book) isPublished(s *snapshot) bool {
	status, err := b.db.Status()
	return err == nil && status.Published == s.marks.version()
}

// KeepPublished publishes whenever the marks have changed and then rested for a pause, until the context ends.
func (b *Book) KeepPublished(ctx context.Context, pause time.Duration) {
	var previous *snapshot
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		now, err := b.current()
		if err == nil && now == previous && !b.isPublished(now) {
			err = b.Publish(ctx)
		}
		previous = now
		if err != nil && ctx.Err() == nil && !errors.Is(err, errUnfinished) {
			b.request.Warn(fmt.Sprintf("%s and the feedback are not being updated: %v", gradesFile, err))
		}
	}
}
