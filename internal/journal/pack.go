package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

// maxPlain is the most changes that an entry has in the open. The API server takes longer over more than their vendor does.
const maxPlain = 250

// packed returns an entry as it is stored.
func packed(e dnsv1.JournalEntry) *dnsv1.JournalEntry {
	if len(e.Spec.Changes) <= maxPlain {
		return e.DeepCopy()
	}
	// None of this can fail for text and numbers in memory.
	var data bytes.Buffer
	w, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	_ = json.NewEncoder(w).Encode(e.Spec.Changes)
	_ = w.Close()
	e.Spec.Changes, e.Spec.Packed = nil, data.Bytes()
	return e.DeepCopy()
}

func unpack(e *dnsv1.JournalEntry) error {
	if e.Spec.Packed == nil {
		return nil
	}
	r, err := gzip.NewReader(bytes.NewReader(e.Spec.Packed))
	if err != nil {
		return err
	}
	e.Spec.Packed = nil
	return json.NewDecoder(r).Decode(&e.Spec.Changes)
}
