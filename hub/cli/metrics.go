package cli

import (
	"log/slog"
	"net/http"
	"net/http/pprof"

	"siam/hub/internal/metrics"
)

// metricsHandler serves /metrics and /debug/pprof/. It asks for no credentials,
// so it belongs on an address that only the host can reach. The command line is
// left out: it may hold a database password.
//
// Importing pprof adds its routes to http.DefaultServeMux, so that happens here
// and not under package hub, which other programs embed.
func metricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", metrics.Handler())
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func (s *settings) serveMetrics(log *slog.Logger) (stop func(), err error) {
	if s.metricsAddr == "" {
		return func() {}, nil
	}
	listener, err := listen(s.metricsAddr, "-metrics-addr")
	if err != nil {
		return nil, err
	}
	server := newServer(metricsHandler(), log)
	server.WriteTimeout = 0 // a profile takes as long as it is asked to
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = server.Serve(listener) // it returns when stop closes it
	}()
	log.Info("serving metrics", "addr", listener.Addr().String())
	return func() {
		_ = server.Close()
		<-done
	}, nil
}
