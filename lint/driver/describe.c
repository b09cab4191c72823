// What --verbose shows of each file.
#include "driver/loader.h"
#include "support/files.h"

#include <stdio.h>

static void print_words(const char *label, const Strings *words)
{
    if (!words->count)
        return;
    fprintf(stderr, "    %s:", label);
    vec_each (word, words)
        fprintf(stderr, " %s", *word);
    fputc('\n', stderr);
}

static void print_problem(Sources *sources, const char *here, const Unit *unit, const Problem *problem)
{
    Location location = location_of_span(sources, unit, problem->span);
    fputs("    parse error", stderr);
    if (location.source)
        fprintf(stderr, " at line %u of %s", source_position(location.source, location.begin).line,
                path_relative(location.source->path, here));
    fprintf(stderr, ": %s\n", unit_string(unit, problem->cause));
}

void describe_inputs(const Loader *loader, const Inputs *inputs)
{
    const char *here = path_resolve(loader->arena, ".");
    vec_each (each, inputs) {
        const Input *input = *each;
        const Build *build = &input->build;
        fprintf(stderr, "cudalint: %s %s%s%s\n", input->was_cached ? "cached" : "parsed",
                path_relative(input->file->path, here), input->purpose ? ", which " : "",
                input->purpose ? input->purpose : "");
        if (!input->was_cached)
            fprintf(stderr, "    time: %.2f s\n", input->seconds);
        if (build->command)
            fprintf(stderr, "    command: that of %s in %s\n", path_relative(build->command->file, here),
                    path_relative(build->database->path, here));
        print_words("flags", &build->flags);
        print_words("ignored", &build->ignored);
        if (!input->unit)
            fprintf(stderr, "    failed: %s\n", input->error);
        for (size_t i = 0; input->unit && i < input->unit->problems.count; i++)
            print_problem(loader->project.sources, here, input->unit, &input->unit->problems.items[i]);
    }
}

void describe_analysis(const Loader *loader, const Neighbourhood *neighbourhood, double seconds)
{
    fprintf(stderr, "cudalint: analysed %s and %zu more in %.2f s\n",
            path_relative(neighbourhood->own->file->path, path_resolve(loader->arena, ".")),
            neighbourhood->members.count - 1, seconds);
}
