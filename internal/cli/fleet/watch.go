package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
)

// backlog is how many changes may wait to be applied.
const backlog = 1024

// A Change updates its view, or returns why the view can no longer be trusted.
type Change func() error

// Watch sends every change since the view was read, until ctx ends. Unlike an
// informer it does not mend a broken watch in silence, as the caller must know.
func (v *View) Watch(ctx context.Context) <-chan Change {
	changes := make(chan Change, backlog)
	go v.described.composites.follow(ctx, v.client, changes)
	go v.described.claims.follow(ctx, v.client, changes)
	for _, n := range v.namespaces {
		go n.fluxInventories.follow(ctx, v.client, changes)
		go n.clusterInventories.follow(ctx, v.client, changes)
		go n.unlabelled.follow(ctx, v.client, changes)
		go n.labelled.follow(ctx, v.client, changes)
	}
	return changes
}

func (l listing[T]) follow(ctx context.Context, c *Client, changes chan<- Change) {
	send := func(change Change) {
		select {
		case changes <- change:
		case <-ctx.Done():
		}
	}
	for l.items != nil {
		began := time.Now()
		// Servers and proxies end a sound watch from time to time. It goes on where it was, and misses nothing.
		err := l.stream(ctx, c, send)
		if err == nil && time.Since(began) < time.Second {
			err = errors.New("the watch ended as soon as it began")
		}
		if err != nil {
			send(func() error { return c.explain(l.selection, err) })
			return
		}
	}
}

// stream runs one watch to its end, and moves the listing's version along.
func (l *listing[T]) stream(ctx context.Context, c *Client, send func(Change)) error {
	body, err := c.request(l.selection).Param("watch", "true").Param("allowWatchBookmarks", "true").Param("resourceVersion", l.version).MaxRetries(0).Stream(ctx)
	if err != nil {
		return err
	}
	defer body.Close()
	for events := json.NewDecoder(body); ; {
		var event struct {
			Type   watch.EventType
			Object json.RawMessage
		}
		if err := events.Decode(&event); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if event.Type == watch.Error {
			status := &kerrors.StatusError{ErrStatus: metav1.Status{Message: "the watch failed"}}
			return errors.Join(status, json.Unmarshal(event.Object, &status.ErrStatus))
		}
		var o T
		if err := json.Unmarshal(event.Object, &o); err != nil {
			return err
		}
		l.version = o.GetResourceVersion()
		if event.Type == watch.Bookmark {
			continue
		}
		send(func() error {
			l.items[key(o)] = o
			if event.Type == watch.Deleted {
				delete(l.items, key(o))
			}
			return nil
		})
	}
}
