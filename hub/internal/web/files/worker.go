package files

import (
	"net/http"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views/link"
)

// ServiceWorker serves the script that shows notifications. Its address has no
// hash, because a browser asks there for each new version.
func (*Handlers) ServiceWorker(w http.ResponseWriter, r *request.Request) error {
	reply.Send(w, r, http.StatusOK, "text/javascript; charset=utf-8", link.Assets().Source("js/push/worker.js"))
	return nil
}
