package parallel

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestEmitsInOrderUntilToldToStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 40).Draw(t, "n")
		jobs := rapid.IntRange(-1, 8).Draw(t, "jobs")
		stop := rapid.IntRange(0, 50).Draw(t, "stop")
		var running atomic.Int64
		var got, want []int
		Each(t.Context(), n, jobs, func(_ context.Context, i int) int {
			defer running.Add(-1)
			if running.Add(1) > int64(max(jobs, 1)) {
				t.Errorf("more than %d jobs at once", jobs)
			}
			return i * i
		}, func(i, square int) bool {
			got = append(got, i, square)
			return i != stop
		})
		for i := range min(n, stop+1) {
			want = append(want, i, i*i)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestWorkThatEndsInReverse(t *testing.T) {
	turns := []chan bool{make(chan bool), make(chan bool), make(chan bool), make(chan bool)}
	close(turns[3])
	var got []int
	Each(t.Context(), 3, 3, func(_ context.Context, i int) int {
		<-turns[i+1]
		close(turns[i])
		return i
	}, func(_, result int) bool {
		got = append(got, result)
		return true
	})
	if !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestCancelledWorkIsNeverEmitted(t *testing.T) {
	for _, byContext := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		emitted := 0
		Each(ctx, 10, 4, func(ctx context.Context, i int) int {
			if i > 0 {
				<-ctx.Done()
			}
			return i
		}, func(int, int) bool {
			emitted++
			if byContext {
				cancel()
			}
			return byContext
		})
		cancel()
		if emitted != 1 {
			t.Errorf("by context %v: %d results were emitted", byContext, emitted)
		}
	}
}
