#include "harness/samples.h"

void workspace_open_with(Workspace *workspace, const char *source)
{
    workspace_open(workspace);
    workspace_write(workspace, "a.cu", source);
}

Outcome expect_status(Workspace *workspace, int status, const char *command)
{
    Outcome outcome = workspace_run(workspace, "%s", command);
    ck_assert_msg(outcome.status == status, "exit %d, not %d, from: %s\n%.1500s%.1500s", outcome.status,
                  status, command, outcome.out, outcome.err);
    return outcome;
}

const char *findings_for(Workspace *workspace, const char *arguments)
{
    Arena *arena = &workspace->arena;
    Outcome outcome = workspace_run(workspace, "cudalint --format concise %s", arguments);
    ck_assert_msg(outcome.status == (*outcome.out != '\0'), "exit %d for %s\n%.2000s", outcome.status,
                  arguments, outcome.err);
    Buffer found = {0};
    Strings lines = text_split(arena, outcome.out, '\n');
    vec_each (line, &lines) {
        const char *place_end = strchr(strchr(*line, ':') + 1, ':');
        const char *rule = strrchr(*line, '[') + 1;
        buffer_format(arena, &found, "%s%.*s %.*s", found.count ? ", " : "", (int)(place_end - *line), *line,
                      (int)strcspn(rule, "]"), rule);
    }
    return buffer_text(&found);
}
