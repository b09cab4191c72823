#include "support/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    Piece *piece;
    void *context;
    size_t count;
    atomic_size_t next;
} Pieces;

typedef struct {
    Pieces *pieces;
    Arena arena;
    pthread_t thread;
} Helper;

static void take_pieces(Pieces *pieces, Arena *arena)
{
    for (size_t index; (index = atomic_fetch_add(&pieces->next, 1)) < pieces->count;)
        pieces->piece(pieces->context, index, arena);
}

static void *help(void *argument)
{
    Helper *helper = argument;
    take_pieces(helper->pieces, &helper->arena);
    return NULL;
}

void run_in_parallel(Arena *arena, size_t thread_count, size_t piece_count, Piece *piece, void *context)
{
    Pieces pieces = {piece, context, piece_count};
    Helper *helpers = arena_array(arena, Helper, thread_count);
    size_t started = 0;
    for (; started + 1 < thread_count; started++) {
        helpers[started].pieces = &pieces;
        if (pthread_create(&helpers[started].thread, NULL, help, &helpers[started]))
            break;
    }
    take_pieces(&pieces, arena);
    for (Helper *helper = helpers; helper < helpers + started; helper++) {
        pthread_join(helper->thread, NULL);
        arena_adopt(arena, &helper->arena);
    }
}
