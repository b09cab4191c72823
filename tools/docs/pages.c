#include "tools/docs/pages.h"

#include "verify/figures.h"

static const char *severity_word(const Rule *rule)
{
    return rule->severity == SEVERITY_ERROR ? "error" : "warning";
}

static const char *cell_of(Arena *arena, const Result *result, const Samples *samples)
{
    const char *text = format_samples(arena, result, samples);
    const char *sign = strstr(text, "+-");
    return sign ? text_format(arena, "%.*s±%s", (int)(sign - text), text, sign + 2) : text;
}

static const char *bad_cell(Arena *arena, const Result *result)
{
    return cell_of(arena, result, &result->bad);
}

static const char *good_cell(Arena *arena, const Result *result)
{
    return cell_of(arena, result, &result->good);
}

const char *rule_page(Arena *arena, const Evidence *evidence, const Topic *topic)
{
    const Rule *rule = topic->rule;
    const char *name = rule->name;
    const Result *result = topic->result;
    Buffer page = {0};
    buffer_format(arena, &page, "<!-- " GENERATED " -->\n# %s\n\nReports that %s.\n\n", name, rule->summary);
    buffer_format(arena, &page, "Severity: %s. %s.\n\n%s\n\n", severity_word(rule),
                  rule->is_opt_in
                      ? text_format(arena, "Off by default; turn it on with `--extend-select %s`", name)
                      : "On by default",
                  rule->explanation);
    buffer_format(
        arena, &page,
        "## Example\n\n%s From [bad.cu](../../fixtures/%s/bad.cu) to [good.cu](../../fixtures/%s/good.cu):\n\n"
        "```diff\n%s```\n\n",
        topic->workload, name, name, topic->example);
    buffer_format(arena, &page, "## Measured impact\n\n%s\n\n",
                  impact_sentence(arena, &evidence->pairs, result));
    if (topic->note)
        buffer_format(arena, &page, "%s\n", topic->note);
    if (result)
        buffer_format(arena, &page,
                      "| Program | Median and spread |\n|---|---|\n| `bad.cu` | %s |\n| `good.cu` | %s |\n",
                      bad_cell(arena, result), good_cell(arena, result));
    if (topic->fixed)
        buffer_format(arena, &page, "| `bad.cu` after `cudalint --fix` | %s |\n",
                      bad_cell(arena, topic->fixed));
    buffer_format(
        arena, &page,
        "\nRepeat it with `build/cudalint-verify %s`. [Verification](../verify.md) gives the method, and\n"
        "[the impact page](../impact.md) the machine.\n",
        name);
    return buffer_text(&page);
}

const char *rule_index(Arena *arena, const Evidence *evidence)
{
    Buffer page = {0};
    buffer_format(
        arena, &page,
        "<!-- " GENERATED " -->\n# Rules\n\n"
        "`cudalint explain RULE` shows a rule in the terminal. The last column is what the fault did to the\n"
        "rule's example on the %s; see [the impact page](../impact.md).\n\n"
        "| Rule | Severity | Reports that | Measured |\n|---|---|---|---|\n",
        evidence->pairs.gpu);
    vec_each (topic, &evidence->topics) {
        const Rule *rule = topic->rule;
        buffer_format(arena, &page, "| [%s](%s.md) | %s%s | %s | %s%s |\n", rule->name, rule->name,
                      severity_word(rule), rule->is_opt_in ? ", off by default" : "", rule->summary,
                      !topic->result || topic->result->verdict == VERDICT_CONFIRMED ? "" : "not reproduced: ",
                      impact_headline(arena, topic->result));
    }
    return buffer_text(&page);
}

static const char *link_to(Arena *arena, const Topic *topic)
{
    return text_format(arena, "[%s](rules/%s.md)", topic->rule->name, topic->rule->name);
}

static void write_results(Arena *arena, Buffer *page, const Evidence *evidence)
{
    const Record *record = &evidence->pairs;
    buffer_format(
        arena, page,
        "## Results\n\n"
        "`build/cudalint-verify`; %s. It took %.0f s, compilation included.\n"
        "A figure is the median of several runs, ± half their range where they differ. The samples are in\n"
        "[verify/results.txt](../verify/results.txt).\n\n"
        "| Rule | Kind | `bad.cu` | `good.cu` | Impact | Verdict |\n|---|---|---|---|---|---|\n",
        machine_words(arena, record), record->seconds);
    vec_each (topic, &evidence->topics) {
        const Result *result = topic->result;
        if (!result)
            buffer_format(arena, page, "| %s | | | | | %s |\n", link_to(arena, topic),
                          impact_headline(arena, result));
        else
            buffer_format(arena, page, "| %s | %s | %s | %s | %s | %s |\n", link_to(arena, topic),
                          KIND_NAMES[result->kind], bad_cell(arena, result), good_cell(arena, result),
                          impact_headline(arena, result), VERDICT_NAMES[result->verdict]);
    }
    vec_each (topic, &evidence->topics)
        if (topic->note)
            buffer_format(arena, page, "\n### %s\n\n%s", topic->rule->name, topic->note);
}

static void write_control(Arena *arena, Buffer *page, const Record *control)
{
    buffer_format(
        arena, page,
        "\n## Control\n\n"
        "`build/cudalint-verify --control` runs each `good.cu` against itself, and confirmed %zu of %zu\n"
        "(%s; [verify/control.txt](../verify/control.txt)).\n",
        record_count(control, VERDICT_CONFIRMED), control->results.count, machine_words(arena, control));
}

static void write_fixes(Arena *arena, Buffer *page, const Evidence *evidence)
{
    buffer_format(
        arena, page,
        "\n## Automatic fixes\n\n"
        "`scripts/fix-fixtures` runs `cudalint --fix` on a copy of each `bad.cu`. Those that it changed were\n"
        "measured against their `good.cu`, and the fault was confirmed in %zu of %zu\n"
        "(%s; [verify/fixed.txt](../verify/fixed.txt)).\n\n"
        "| Rule | `bad.cu` | `bad.cu`, fixed | `good.cu`, in the same run |\n|---|---|---|---|\n",
        record_count(&evidence->fixed, VERDICT_CONFIRMED), evidence->fixed.results.count,
        machine_words(arena, &evidence->fixed));
    vec_each (topic, &evidence->topics)
        if (topic->fixed)
            buffer_format(arena, page, "| %s | %s | %s | %s |\n", link_to(arena, topic),
                          bad_cell(arena, topic->result), bad_cell(arena, topic->fixed),
                          good_cell(arena, topic->fixed));
}

const char *impact_page(Arena *arena, const Evidence *evidence)
{
    Buffer page = {0};
    buffer_format(
        arena, &page,
        "<!-- " GENERATED " -->\n# Measured impact\n\n"
        "Each rule has a faulty program and a corrected twin. On a GPU, %zu of the %zu faults are confirmed.\n"
        "The figures belong to these programs and their sizes, and yours will differ.\n"
        "[Verification](verify.md) defines the verdicts and shows how to repeat the run.\n\n"
        "![The table below, as a chart](impact.svg)\n\n",
        record_count(&evidence->pairs, VERDICT_CONFIRMED), evidence->pairs.results.count);
    write_results(arena, &page, evidence);
    write_control(arena, &page, &evidence->control);
    write_fixes(arena, &page, evidence);
    return buffer_text(&page);
}

// One literal for each line.
static void write_literal(Arena *arena, Buffer *source, const char *text)
{
    buffer_format(arena, source, "    \"");
    for (; *text; text++) {
        if (*text == '\n')
            buffer_format(arena, source, "\\n%s", text[1] ? "\"\n    \"" : "");
        else
            buffer_format(arena, source, "%s%c", strchr("\"\\?", *text) ? "\\" : "", *text);
    }
    buffer_format(arena, source, "\",\n");
}

const char *impact_initialisers(Arena *arena, const Evidence *evidence)
{
    Buffer source = {0};
    buffer_format(arena, &source, "// " GENERATED "\n");
    vec_each (topic, &evidence->topics) {
        buffer_format(arena, &source, "{\n");
        write_literal(arena, &source, topic->rule->name);
        write_literal(arena, &source, impact_sentence(arena, &evidence->pairs, topic->result));
        write_literal(arena, &source, topic->example);
        buffer_format(arena, &source, "},\n");
    }
    return buffer_text(&source);
}
