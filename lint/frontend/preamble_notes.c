#include "frontend/preamble_notes.h"

static void write_error(Writer *writer, const ParseError *error)
{
    write_text(writer, error->message);
    write_text(writer, error->subject);
    write_text(writer, error->path);
    write_number(writer, error->offset);
    write_number(writer, error->in_library);
    write_number(writer, error->involves_library);
    write_number(writer, error->was_guessed);
    write_text(writer, error->after);
}

static ParseError read_error(Reader *reader)
{
    ParseError error = {read_text(reader)};
    error.subject = read_text(reader);
    error.path = read_text(reader);
    error.offset = (uint32_t)read_number(reader);
    error.in_library = read_number(reader);
    error.involves_library = read_number(reader);
    error.was_guessed = read_number(reader);
    error.after = read_text(reader);
    return error;
}

static void write_guesses(Writer *writer, const Guesses *guesses)
{
    write_strings(writer, &guesses->headers);
    write_strings(writer, &guesses->names);
    write_number(writer, guesses->has_types);
    write_number(writer, guesses->has_constants);
}

static Guesses *read_guesses(Arena *arena, Reader *reader)
{
    Guesses *guesses = arena_new(arena, Guesses, arena, read_strings(arena, reader));
    guesses->names = read_strings(arena, reader);
    guesses->has_types = read_number(reader);
    guesses->has_constants = read_number(reader);
    return guesses;
}

void preamble_write(Writer *writer, const Preamble *preamble, const Includes *includes, size_t first_request)
{
    write_number(writer, includes->requests.count - first_request);
    for (size_t i = first_request; i < includes->requests.count; i++) {
        write_text(writer, includes->requests.items[i].name);
        write_text(writer, includes->requests.items[i].directory);
        write_text(writer, includes->requests.items[i].answer);
    }
    write_number(writer, preamble->errors.count);
    vec_each (error, &preamble->errors)
        write_error(writer, error);
    write_number(writer, preamble->files.count);
    vec_each (file, &preamble->files) {
        write_text(writer, file->path);
        write_number(writer, file->is_library);
    }
    write_number(writer, preamble->host_regions.count);
    vec_each (region, &preamble->host_regions) {
        write_text(writer, region->path);
        write_number(writer, region->begin);
        write_number(writer, region->end);
    }
    write_guesses(writer, preamble->guesses);
    write_number(writer, preamble->has_unknown_type);
}

static bool repeat_requests(Includes *includes, Reader *reader)
{
    for (size_t count = read_count(reader); count; count--) {
        Request request = {read_text(reader)};
        request.directory = read_text(reader);
        request.answer = read_text(reader);
        if (!includes_repeat(includes, &request))
            return false;
    }
    return true;
}

Preamble *preamble_read(Includes *includes, Reader *reader)
{
    Arena *arena = includes->arena;
    if (!repeat_requests(includes, reader))
        return NULL;
    Preamble *preamble = arena_array(arena, Preamble, 1);
    for (size_t count = read_count(reader); count; count--)
        vec_push(arena, &preamble->errors, read_error(reader));
    for (size_t count = read_count(reader); count; count--) {
        IncludedFile file = {read_text(reader)};
        file.is_library = read_number(reader);
        vec_push(arena, &preamble->files, file);
    }
    for (size_t count = read_count(reader); count; count--) {
        HostRegion region = {read_text(reader)};
        region.begin = (uint32_t)read_number(reader);
        region.end = (uint32_t)read_number(reader);
        vec_push(arena, &preamble->host_regions, region);
    }
    preamble->guesses = read_guesses(arena, reader);
    preamble->has_unknown_type = read_number(reader);
    return preamble;
}
