// What each rule's fault did on a GPU, for `cudalint explain`, SARIF and the editor's hover.
// scripts/generate-docs writes the table from verify/results.txt and fixtures/.
#pragma once

typedef struct {
    const char *rule;
    const char *sentence; // plain text on one line: names the GPU and ends in a full stop
    // From bad.cu to good.cu, as the body of a diff: each line starts with ' ', '-' or '+' and ends
    // in a newline. In Markdown, fence it as `diff`.
    const char *example;
} Impact;

// NULL for a name that no fixture has.
const Impact *impact_of(const char *rule);
