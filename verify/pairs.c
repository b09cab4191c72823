#include "verify/pairs.h"

#include "support/files.h"

#include <errno.h>
#include <stdio.h>

enum {
    BUILD_SECONDS = 600
};

static const char *add_pair(Arena *arena, const Options *options, const char *target, Pairs *pairs)
{
    const char *fixtures = path_resolve(arena, options->fixtures);
    const char *as_rule = path_join(arena, fixtures, target);
    bool names_rule = *target && *target != '.' && !strchr(target, '/') && is_directory(as_rule);
    if (!names_rule && !is_directory(target))
        return text_format(arena, "'%s' is neither a rule nor a folder", target);
    const char *folder = path_resolve(arena, names_rule ? as_rule : target);
    if (!is_file(path_join(arena, folder, "bad.cu")) || !is_file(path_join(arena, folder, "good.cu")))
        return text_format(arena, "'%s' must hold a bad.cu and a good.cu", target);
    if (strpbrk(path_name(folder), "\r\n"))
        return "a pair's name cannot hold a line break";
    vec_each (pair, pairs)
        if (text_equal(pair->folder, folder))
            return NULL;
    bool is_rule = text_equal(path_directory(arena, folder), fixtures);
    vec_push(arena, pairs, (Pair){.name = path_name(folder), .folder = folder, .is_rule = is_rule});
    return NULL;
}

const char *pairs_find(Arena *arena, const Options *options, Pairs *pairs)
{
    Strings names;
    if (!list_directory(arena, options->fixtures, &names))
        return text_format(arena, "cannot read the fixtures in %s: %s", options->fixtures, strerror(errno));
    Strings rules = {0};
    vec_each (name, &names)
        if (**name != '.' && is_directory(path_join(arena, options->fixtures, *name)))
            vec_push(arena, &rules, *name);
    const Strings *targets = options->targets.count ? &options->targets : &rules;
    vec_each (target, targets) {
        const char *problem = add_pair(arena, options, *target, pairs);
        if (problem)
            return problem;
    }
    return pairs->count ? NULL : text_format(arena, "%s holds no pair", options->fixtures);
}

static Job compilation(Arena *arena, const Options *options, const Machine *machine, const char *source,
                       const char *program)
{
    const char *architecture = text_format(arena, "-arch=%s", machine->architecture);
    const char *command[] = {machine->nvcc,     "-O2", "-std=c++17", architecture, "-I",
                             options->fixtures, "-o",  program,      source,       NULL};
    return (Job){.command = (const char *const *)arena_copy(arena, (const void *)command, sizeof command)};
}

void pairs_build(Runner *runner, const Options *options, const Machine *machine, Pairs *pairs)
{
    static const char *const SOURCES[] = {"good.cu", "bad.cu"};
    Arena *arena = runner->arena;
    size_t each = options->is_control ? 1 : 2;
    size_t count = each * pairs->count;
    Job *jobs = arena_array(arena, Job, count);
    for (size_t i = 0; i < count; i++) {
        Pair *pair = &pairs->items[i / each];
        // The control builds good.cu alone, which then stands in for bad.cu too.
        pair->bad = text_format(arena, "%s/program-%zu", runner->scratch, i);
        pair->good = pair->good ? pair->good : pair->bad;
        jobs[i] = compilation(arena, options, machine, path_join(arena, pair->folder, SOURCES[i % each]),
                              pair->bad);
    }
    jobs_run(runner, jobs, count, options->jobs, BUILD_SECONDS);
    for (size_t i = 0; i < count && !runner->interruption; i++) {
        if (!jobs[i].failure)
            continue;
        fprintf(stderr, "%s%s", jobs[i].out, jobs[i].err);
        pairs->items[i / each].failure =
            text_format(arena, "%s does not compile: nvcc %s", SOURCES[i % each], jobs[i].failure);
    }
}
