package browser

// OpenSocket opens a WebSocket to a path of the page's own site, and returns a
// function that waits for it to close and gives the code that the page sees.
func (p *Page) OpenSocket(path string) (closeCode func() int) {
	p.Run(`window.socketCode = 0;
		window.socket = new WebSocket("ws://" + location.host + %s);
		window.socket.onclose = (event) => (window.socketCode = event.code);`, path)
	p.WaitFor(`window.socket.readyState > WebSocket.CONNECTING`)
	return func() int {
		p.WaitFor(`window.socketCode > 0`)
		return Eval[int](p, `window.socketCode`)
	}
}
