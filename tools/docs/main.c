// cudalint-docs [--check] PROJECT writes every file that shows a rule's text or its measured impact.
// With --check it changes nothing, and fails if a file is not as it would write it.
#include "support/files.h"
#include "tools/docs/pages.h"

#include <errno.h>
#include <stdio.h>

#define RULE_PAGES "docs/rules"

typedef struct {
    Arena *arena;
    const char *project;
    bool only_checks;
    Strings problems;
} Output;

static void emit(Output *output, const char *name, const char *text)
{
    Arena *arena = output->arena;
    const char *path = path_join(arena, output->project, name);
    Buffer present;
    if (file_read(arena, path, &present) && text_equal(buffer_text(&present), text))
        return;
    if (output->only_checks)
        vec_push(arena, &output->problems,
                 text_format(arena, "%s is out of date: run scripts/generate-docs", name));
    else if (!make_directories(arena, path_directory(arena, path)) ||
             !file_replace(arena, path, text, strlen(text)))
        vec_push(arena, &output->problems, text_format(arena, "cannot write %s: %s", path, strerror(errno)));
}

static void find_stray_pages(Output *output)
{
    Arena *arena = output->arena;
    Strings names;
    list_directory(arena, path_join(arena, output->project, RULE_PAGES), &names);
    vec_each (name, &names)
        if (text_ends_with(*name, ".md") && !text_equal(*name, "README.md") &&
            !rule_named(text_slice(arena, *name, strlen(*name) - strlen(".md"))))
            vec_push(arena, &output->problems,
                     text_format(arena, RULE_PAGES "/%s belongs to no rule", *name));
}

static void emit_all(Output *output, const Evidence *evidence)
{
    Arena *arena = output->arena;
    vec_each (topic, &evidence->topics)
        emit(output, text_format(arena, RULE_PAGES "/%s.md", topic->rule->name),
             rule_page(arena, evidence, topic));
    emit(output, RULE_PAGES "/README.md", rule_index(arena, evidence));
    emit(output, "docs/impact.md", impact_page(arena, evidence));
    emit(output, "docs/impact.svg", impact_chart(arena, evidence));
    emit(output, "rules/impact.inc", impact_initialisers(arena, evidence));
    find_stray_pages(output);
}

int main(int count, char **arguments)
{
    bool only_checks = count > 1 && text_equal(arguments[1], "--check");
    if (count != 2 + only_checks) {
        fputs("usage: cudalint-docs [--check] PROJECT\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Output output = {.arena = &arena, .project = arguments[count - 1], .only_checks = only_checks};
    Evidence evidence;
    output.problems = evidence_gather(&arena, output.project, &evidence);
    if (evidence.topics.count)
        emit_all(&output, &evidence);
    vec_each (problem, &output.problems)
        fprintf(stderr, "cudalint-docs: %s\n", *problem);
    int status = output.problems.count > 0;
    arena_free(&arena);
    return status;
}
