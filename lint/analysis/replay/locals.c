// The threads' own variables. Each is a list of the values that were stored in it, by their bytes.
#include "analysis/replay/machine.h"

void local_declare(Machine *m, Region *region)
{
    Contents *contents = region->contents;
    contents->cells.count = 0;
    contents->owners = m->active;
    contents->owners_doubt = m->doubt;
}

// The first cell that ends after the offset.
static size_t cell_from(const Cells *cells, int64_t offset)
{
    size_t low = 0;
    for (size_t high = cells->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (cells->items[middle].offset + cells->items[middle].size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// What the cell has between two offsets.
static Cell cell_within(Machine *m, const Cell *cell, int64_t begin, int64_t end)
{
    begin = begin > cell->offset ? begin : cell->offset;
    end = end < cell->offset + cell->size ? end : cell->offset + cell->size;
    return (Cell){begin, end - begin,
                  datum_part(m, cell->value, cell->size, begin - cell->offset, end - begin, FORMAT_BYTES)};
}

Datum cells_part(Machine *m, const Cells *cells, int64_t offset, int64_t size, Format format)
{
    size_t at = cell_from(cells, offset);
    if (at == cells->count || cells->items[at].offset >= offset + size)
        return datum_stand_in(DOUBT_ROUGH, format);
    const Cell *first = &cells->items[at];
    bool is_covered = first->offset <= offset && offset + size <= first->offset + first->size;
    if (is_covered || first->value.kind == DATUM_HANDLE)
        return datum_part(m, first->value, first->size, offset - first->offset, size, format);
    Cells *parts = arena_array(m->arena, Cells, 1);
    for (; at < cells->count && cells->items[at].offset < offset + size; at++) {
        Cell part = cell_within(m, &cells->items[at], offset, offset + size);
        part.offset -= offset;
        vec_push(m->arena, parts, part);
    }
    m->calculator->work += parts->count;
    Datum record = {.cells = parts, DATUM_RECORD, FORMAT_BYTES};
    if (format == FORMAT_BYTES)
        return record;
    datum_use(m, record);
    return datum_stand_in(DOUBT_ROUGH, format);
}

Datum local_load(Machine *m, const Region *region, int64_t offset, int64_t size, Format format)
{
    const Cells *cells = &region->contents->cells;
    if (cells->count == 1 && cells->items->offset == offset) {
        // A variable of a type that is not known holds whatever it was given.
        const Cell *only = cells->items;
        if (only->size == size && (only->value.format == format || format == FORMAT_BYTES))
            return only->value;
    }
    return cells_part(m, cells, offset, size, format);
}

static void replace_cells(Machine *m, Cells *cells, Cell cell)
{
    int64_t end = cell.offset + cell.size;
    size_t first = cell_from(cells, cell.offset);
    if (first < cells->count && cells->items[first].offset == cell.offset &&
        cells->items[first].size == cell.size) {
        cells->items[first].value = cell.value;
        return;
    }
    size_t last = first;
    while (last < cells->count && cells->items[last].offset < end)
        last++;
    Cell pieces[3];
    size_t count = 0;
    if (first < last && cells->items[first].offset < cell.offset)
        pieces[count++] = cell_within(m, &cells->items[first], INT64_MIN, cell.offset);
    pieces[count++] = cell;
    if (first < last && cells->items[last - 1].offset + cells->items[last - 1].size > end)
        pieces[count++] = cell_within(m, &cells->items[last - 1], end, INT64_MAX);
    if (count != last - first) {
        cells->items = vec_reserve(m->arena, cells->items, cells->count, cells->count + count,
                                   &cells->capacity, sizeof(Cell));
        memmove(&cells->items[first + count], &cells->items[last], (cells->count - last) * sizeof(Cell));
        cells->count = cells->count + count - (last - first);
    }
    memcpy(&cells->items[first], pieces, count * sizeof(Cell));
}

static void note_in_journals(Machine *m, Region *region)
{
    const Cells *cells = &region->contents->cells;
    for (Journal *journal = m->journal; journal && !table_get(&journal->before, (uintptr_t)region);
         journal = journal->outer) {
        Cell *items = cells->count ? arena_copy(m->arena, cells->items, cells->count * sizeof(Cell)) : NULL;
        *table_slot(m->arena, &journal->before, (uintptr_t)region) =
            arena_new(m->arena, Cells, items, cells->count);
        vec_push(m->arena, &journal->regions, region);
    }
}

void local_store(Machine *m, Region *region, int64_t offset, int64_t size, Datum value)
{
    Contents *contents = region->contents;
    if (value.kind == DATUM_RECORD) {
        vec_each (cell, value.cells)
            local_store(m, region, offset + cell->offset, cell->size, cell->value);
        m->calculator->work += value.cells->count;
        return;
    }
    Cells *cells = &contents->cells;
    // What a loop declares anew on each trip does not carry anything to the next.
    if (m->journal && (cells->count || !region->variable.variable || region->size > size))
        note_in_journals(m, region);
    value.numbers.doubt |= m->doubt & ~contents->owners_doubt & ~DOUBT_SIZE;
    if (m->active != contents->owners && m->active != m->alive) {
        size_t at = cell_from(cells, offset);
        if (at < cells->count && cells->items[at].offset < offset + size)
            value = datum_select(m, m->active, value, local_load(m, region, offset, size, value.format));
    }
    replace_cells(m, cells, (Cell){offset, size, value});
}
