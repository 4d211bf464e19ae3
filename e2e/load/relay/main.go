// Relay is the benchmark's baseline: the least that a server can do to pass
// moves round a room. It has Siam's routes and WebSocket library, a reader and
// a writer goroutine for each connection, and no rules, heartbeat or disk.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"nhooyr.io/websocket"
)

// queueLength is short, so that the queue adds little to the baseline's memory.
const queueLength = 32

type message struct {
	Type string `json:"type"`
	V    int    `json:"v"`
	Ply  int    `json:"ply"`
	Move string `json:"move,omitempty"`
}

var events = map[string]string{"sit": "seated", "move": "moved"}

type room struct {
	mu     sync.Mutex
	v      int
	queues map[*websocket.Conn]chan []byte
}

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "where to listen")
	flag.Parse()

	var ids atomic.Int64
	var rooms sync.Map
	http.HandleFunc("POST /api/guests", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"token":"%d"}`, ids.Add(1))
	})
	http.HandleFunc("POST /api/rooms", func(w http.ResponseWriter, _ *http.Request) {
		id := fmt.Sprint(ids.Add(1))
		rooms.Store(id, &room{queues: map[*websocket.Conn]chan []byte{}})
		_, _ = fmt.Fprintf(w, `{"id":%q}`, id)
	})
	http.HandleFunc("GET /ws/{id}", func(w http.ResponseWriter, r *http.Request) {
		found, ok := rooms.Load(r.PathValue("id"))
		if !ok {
			http.NotFound(w, r)
		} else if ws, err := websocket.Accept(w, r, nil); err == nil {
			found.(*room).serve(ws)
		}
	})

	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The relay is ready at", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}

func (r *room) serve(ws *websocket.Conn) {
	queue := r.join(ws)
	defer r.leave(ws)
	go func() {
		for data := range queue {
			if ws.Write(context.Background(), websocket.MessageText, data) != nil {
				return
			}
		}
	}()
	for {
		var m message
		_, data, err := ws.Read(context.Background())
		if err != nil || json.Unmarshal(data, &m) != nil {
			return
		}
		r.broadcast(m)
	}
}

func (r *room) join(ws *websocket.Conn) <-chan []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	queue := make(chan []byte, queueLength)
	queue <- fmt.Appendf(nil, `{"type":"snapshot","v":%d}`, r.v)
	r.queues[ws] = queue
	return queue
}

func (r *room) leave(ws *websocket.Conn) {
	_ = ws.CloseNow()
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.queues[ws])
	delete(r.queues, ws)
}

func (r *room) broadcast(m message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.v++
	m.Type, m.V = events[m.Type], r.v
	data, _ := json.Marshal(m)
	for ws, queue := range r.queues {
		select {
		case queue <- data:
		default:
			go func() { _ = ws.CloseNow() }()
		}
	}
}
