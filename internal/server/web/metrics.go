package web

import (
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are public, so they count no verdict but JE: the others could tell a competitor a result that is held back.
type metrics struct {
	handler   http.Handler
	requests  *prometheus.CounterVec
	seconds   *prometheus.HistogramVec
	submitted prometheus.Counter
}

func newMetrics(s *Server) *metrics {
	m := &metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "judge_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "judge_http_request_seconds", Help: "Time to answer, leaving out requests that wait for a verdict.",
			Buckets: prometheus.ExponentialBuckets(0.001, 4, 7),
		}, []string{"route"}),
		submitted: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "judge_submissions_total", Help: "Submissions acknowledged.",
		}),
	}
	gauge := func(name, help string, read func() float64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
	}
	counter := func(name, help string, read func() uint64) prometheus.Collector {
		options := prometheus.CounterOpts{Name: name, Help: help}
		return prometheus.NewCounterFunc(options, func() float64 { return float64(read()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.seconds, m.submitted,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("judge_backlog", "Submissions that are queued or running.", func() float64 {
			backlog, err := s.Storage.Backlog()
			if err != nil {
				return math.NaN()
			}
			return float64(backlog)
		}),
		gauge("judge_workers", "Workers that are alive.", func() float64 {
			return float64(len(s.Queue.Stats().Workers))
		}),
		gauge("judge_queue_connected", "1 if the server reaches NATS, and can fill its stream.", func() float64 {
			if s.Queue.Stats().Connected {
				return 1
			}
			return 0
		}),
		counter("judge_results_total", "Results recorded.", func() uint64 { return s.Queue.Stats().Finished }),
		counter("judge_errors_total", "Submissions that ended as JE.", func() uint64 {
			return s.Queue.Stats().JudgeErrors
		}),
		counter("judge_retries_total", "Jobs handed out again.", func() uint64 { return s.Queue.Stats().Retried }),
		counter("judge_stale_results_total", "Results dropped as late or repeated.", func() uint64 {
			return s.Queue.Stats().Stale
		}),
	)
	m.handler = promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
	return m
}

func (m *metrics) observe(route string, status int, took time.Duration, waited bool) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	if !waited {
		m.seconds.WithLabelValues(route).Observe(took.Seconds())
	}
}

func (v *visit) showMetrics() error {
	v.metrics.handler.ServeHTTP(v.w, v.r)
	return nil
}

// health does not depend on the queue, since submissions are safe without it.
func (v *visit) health() error {
	if err := v.Storage.Check(); err != nil {
		return err
	}
	return v.send(http.StatusOK, "text/plain; charset=utf-8", []byte("ok\n"))
}
