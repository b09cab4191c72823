// What shared and global memory hold: what the block has stored so far, and made-up data elsewhere.
// The stores are sorted by address only when a value is first needed.
#include "analysis/replay/machine.h"

enum {
    WORD_BITS = 2,
    LARGEST_STORE = 1 << 16,
    TABLE_PERIOD = 16,
    POINTEE_BITS = 24, // the room behind each made-up pointer
    WIDE_DATA = 61,
};

// With 0, 1/2 or 1, terms cancel, and indices that are computed from it fall together.
static const double PLAIN_FRACTION = 0.3;

static uint64_t word_key(int64_t offset)
{
    return (uint64_t)(offset >> WORD_BITS) * 2 + 1;
}

const Write *contents_writes(Machine *m, Region *region, int64_t offset)
{
    Contents *contents = region->contents;
    for (; contents->indexed < contents->stores.count; contents->indexed++) {
        const Action *store = contents->stores.items[contents->indexed];
        int64_t size = store->size < LARGEST_STORE ? store->size : LARGEST_STORE;
        threads_each (thread, store->threads) {
            int64_t begin = number_at(store->offset, thread);
            for (int64_t word = begin >> WORD_BITS; word <= (begin + size - 1) >> WORD_BITS; word++) {
                void **latest = table_slot(m->arena, &contents->writes, word_key(word * (1 << WORD_BITS)));
                *latest = arena_new(m->arena, Write, store, thread, *latest);
            }
        }
        calculator_charge(m->calculator, store->threads->count * (int)(1 + (size >> WORD_BITS)));
    }
    return table_get(&contents->writes, word_key(offset));
}

bool write_covers(const Write *write, int64_t offset)
{
    return (uint64_t)(offset - number_at(write->store->offset, write->thread)) < (uint64_t)write->store->size;
}

const Write *write_before(Machine *m, const Action *load, int64_t offset)
{
    const Write *write = load->region->is_written ? contents_writes(m, load->region, offset) : NULL;
    while (write && (write->store->index >= load->index || !write_covers(write, offset)))
        write = write->earlier;
    return write;
}

// What all threads read from one place is mostly a size or an offset, and those grow from word to word.
static int64_t made_up_datum(Machine *m, const Action *load, int64_t offset, Format format)
{
    Region *region = load->region;
    const Plan *plan = &m->scenario->plan;
    uint64_t noise = scramble(plan->seed, (uint64_t)(region->address + offset));
    if (format == FORMAT_POINTER) {
        const Region *pointees = common_region(m, (uint64_t)region->address + 1, (Region){SPACE_GLOBAL});
        return pointees->address + (int64_t)((uint64_t)offset / sizeof(void *) % (1U << 18) << POINTEE_BITS);
    }
    if (format_is_real(format) || format == FORMAT_BYTES || format_size(format) < 4)
        return scalar_from_noise(format, noise);
    if (load->offset.column)
        return plan->seed % 2 ? (int64_t)(noise % WIDE_DATA) : scalar_from_noise(format, noise);
    m->scenario->has_made_up_sizes = true;
    int64_t position = (int64_t)((uint64_t)offset / format_size(format) % TABLE_PERIOD);
    return plan->has_small_tables ? position % 2 + 1 : scenario_unit(m->scenario) * (position + 1);
}

static Numbers made_up_parameter(Machine *m, const Region *region, int64_t offset, Format format)
{
    uint64_t key = 2 * (uint64_t)(region->address + offset) + 3;
    if (format == FORMAT_POINTER)
        return numbers_of(common_region(m, key, (Region){SPACE_GLOBAL})->address);
    if (format_is_real(format))
        return (Numbers){real_bits(format, PLAIN_FRACTION), .doubt = DOUBT_DATA};
    int64_t value = scenario_input(m->scenario, key, format_size(format) == 1);
    return (Numbers){format == FORMAT_BYTES ? value : scalar_wrap(format, value), .doubt = DOUBT_SIZE};
}

static Numbers stored_part(Machine *m, const Action *store, int64_t offset, int64_t size, Format format)
{
    if (offset + size > store->size)
        return (Numbers){.doubt = DOUBT_ROUGH};
    uint64_t key = scramble(scramble(store->index, (uint64_t)offset), (uint64_t)size << 8 | format) | 1;
    const Numbers *known = table_get(&m->stored_parts, key);
    if (known)
        return *known;
    const Threads *active = m->active;
    m->active = store->threads;
    Numbers numbers = datum_force(m, datum_part(m, *store->stored, store->size, offset, size, format));
    m->active = active;
    numbers.doubt |= (store->path_doubt | store->offset.doubt) & ~DOUBT_SIZE;
    numbers.doubt &= ~DOUBT_POLLED;
    *table_slot(m->arena, &m->stored_parts, key) = arena_copy(m->arena, &numbers, sizeof numbers);
    return numbers;
}

Numbers contents_read(Machine *m, const Action *load, int64_t offset, int64_t size, Format format)
{
    const Region *region = load->region;
    if (region->space == SPACE_PARAMETER)
        return made_up_parameter(m, region, number_at(load->offset, threads_next(load->threads, 0)) + offset,
                                 format);
    int64_t items[MOST_THREADS];
    int64_t last = 0;
    unsigned doubt = load->offset.doubt & ~DOUBT_SIZE;
    const Action *store = NULL;
    int64_t within = 0;
    Numbers stored = {0};
    threads_each (thread, load->threads) {
        int64_t address = number_at(load->offset, thread) + offset;
        const Write *write = write_before(m, load, address);
        if (write) {
            int64_t distance = address - number_at(write->store->offset, write->thread);
            if (write->store != store || distance != within)
                stored = stored_part(m, store = write->store, within = distance, size, format);
            items[thread] = number_at(stored, write->thread);
            doubt |= stored.doubt;
            if (write->store->index < region->contents->blurred && region->contents->blurred < load->index)
                doubt |= DOUBT_ROUGH | DOUBT_DATA;
        } else if (region->space == SPACE_SHARED) {
            items[thread] = 0;
            doubt |= DOUBT_ROUGH;
        } else {
            items[thread] = made_up_datum(m, load, address, format);
            doubt |= DOUBT_DATA;
        }
        if (!load->offset.column)
            return (Numbers){items[thread], .doubt = doubt};
        last = items[thread];
    }
    // The others take a reader's value, so that what is the same for all readers is seen to be.
    for (int thread = 0; thread < m->calculator->thread_count; thread++)
        if (!threads_have(load->threads, thread))
            items[thread] = last;
    calculator_charge(m->calculator, 2 * load->threads->count);
    return numbers_from(m->calculator, items, doubt);
}

static Numbers written_at(Machine *m, Write write, int64_t offset, int64_t size)
{
    const Action *store = write.store;
    Format format = store->size == size ? (Format)store->stored->format : FORMAT_BYTES;
    Numbers numbers = stored_part(m, store, offset - number_at(store->offset, write.thread), size, format);
    return (Numbers){number_at(numbers, write.thread), .doubt = numbers.doubt};
}

Likeness writes_compare(Machine *a_machine, Write a, Machine *b_machine, Write b, int64_t offset)
{
    int64_t a_begin = number_at(a.store->offset, a.thread);
    bool is_alike = a.store->size == b.store->size && a_begin == number_at(b.store->offset, b.thread);
    Numbers x = written_at(a_machine, a, is_alike ? a_begin : offset, is_alike ? a.store->size : 1);
    Numbers y = written_at(b_machine, b, is_alike ? a_begin : offset, is_alike ? a.store->size : 1);
    if ((x.doubt | y.doubt) & DOUBTS_UNREAL)
        return LIKENESS_UNSURE;
    if (x.base == y.base)
        return LIKENESS_SAME;
    return is_alike ? LIKENESS_DIFFERENT : LIKENESS_UNSURE;
}

int replay_unwritten_reader(const Replay *replay, const Action *load)
{
    Region *region = load->region;
    if (load->kind != ACTION_LOAD || region->space != SPACE_SHARED || region->has_unseen_writes ||
        !load->users || load->is_modelled)
        return -1;
    threads_each (thread, load->users)
        if (!write_before(replay->machine, load, number_at(load->offset, thread)))
            return thread;
    return -1;
}

bool store_is_constant(const Action *store)
{
    const Datum *value = store->stored;
    return value->kind == DATUM_NUMBERS && !value->numbers.column && !value->numbers.doubt;
}

bool store_differs_by_thread(const Action *store)
{
    return store->stored->kind == DATUM_NUMBERS && store->stored->numbers.column;
}
