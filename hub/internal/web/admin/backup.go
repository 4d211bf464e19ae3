package admin

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"siam/hub/internal/checkup"
	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
	"siam/hub/internal/web/request"
)

// downloadTime bounds the making and sending of a backup.
const downloadTime = time.Hour

// Backup sends a copy of the embedded database. The copy is made in the data
// folder, since a container may have nowhere else to write.
func (h *Handlers) Backup(w http.ResponseWriter, r *request.Request) (err error) {
	if h.Journal.Folder() == "" {
		return refusal.NotAllowed.Saying("operator.usePgDump")
	}
	if !h.backing.TryLock() {
		return refusal.RateLimited.Saying("operator.backingUp")
	}
	defer h.backing.Unlock()
	connection, deadline := http.NewResponseController(w), time.Now().Add(downloadTime)
	_, _ = connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline) // without them the server's own hold

	dir := filepath.Join(h.Journal.Folder(), "backup-in-progress")
	defer func() { _ = os.RemoveAll(dir) }()
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	path := filepath.Join(dir, "siam.db")
	if err := store.Backup(r.Context(), h.Journal.Folder(), path); err != nil {
		return err
	}
	h.logDamage(r.Context(), path)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	h.Log.Info("an operator took a backup")
	w.Header().Set("Content-Type", "application/vnd.sqlite3")
	w.Header().Set("Content-Disposition", `attachment; filename="siam-`+time.Now().UTC().Format("2006-01-02-1504")+`.db"`)
	r.Header.Del("Range") // each request gets a new copy, so parts would not fit together
	http.ServeContent(w, r.Request, "", time.Time{}, file)
	return nil
}

// logDamage names what is damaged in a backup, which is still worth having.
func (h *Handlers) logDamage(ctx context.Context, path string) {
	report, err := checkup.CheckFile(ctx, path)
	if err != nil && ctx.Err() == nil {
		h.Log.Error("cannot read a backup back", "error", err)
	}
	for _, finding := range report.Findings {
		h.Log.Error("a backup holds damaged data: run siam check", "error", finding.Damage)
	}
}
