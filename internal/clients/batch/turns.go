package batch

import (
	"slices"
)

// Turns holds the items of many tenants, and hands out one of each tenant
// before any tenant's second. The zero value is empty. It needs a lock to be shared.
type Turns[T any] struct {
	// order has the tenants that wait, the next one first.
	order   []string
	waiting map[string][]T
	items   int
}

// Len returns the number of items.
func (t *Turns[T]) Len() int { return t.items }

// Next returns the tenant whose turn it is. There must be one.
func (t *Turns[T]) Next() string { return t.order[0] }

// Push adds an item after the others of its tenant.
func (t *Turns[T]) Push(tenant string, item T) {
	if t.waiting == nil {
		t.waiting = map[string][]T{}
	}
	if len(t.waiting[tenant]) == 0 {
		t.order = append(t.order, tenant)
	}
	t.waiting[tenant] = append(t.waiting[tenant], item)
	t.items++
}

// Pop removes the first item of the Next tenant.
func (t *Turns[T]) Pop() T {
	tenant := t.Next()
	item, rest := t.waiting[tenant][0], t.waiting[tenant][1:]
	clear(t.waiting[tenant][:1])
	t.order = t.order[1:]
	t.items--
	delete(t.waiting, tenant)
	if len(rest) > 0 {
		t.order, t.waiting[tenant] = append(t.order, tenant), rest
	}
	return item
}

// unpop undoes Pop.
func (t *Turns[T]) unpop(tenant string, items []T) {
	t.order = slices.Insert(slices.DeleteFunc(t.order, func(other string) bool { return other == tenant }), 0, tenant)
	t.waiting[tenant] = slices.Insert(t.waiting[tenant], 0, items...)
	t.items += len(items)
}
