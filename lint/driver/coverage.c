// What a run covered: the files whose findings are reported, and what of them was lost.
#include "driver/loader.h"
#include "rules/rule.h"

Location location_of_span(Sources *sources, const Unit *unit, Span span)
{
    const Source *source = span.file ? sources_get(sources, unit_file_path(unit, span.file)) : NULL;
    return source && span.end <= source->size ? (Location){source, span.begin, span.end} : (Location){0};
}

static void tell_problem(Loader *loader, const char *path, const Unit *unit, const Problem *problem)
{
    vec_push(loader->arena, &loader->report->notices,
             (Notice){NOTICE_PARTLY_ANALYSED, path, unit_string(unit, problem->cause),
                      problem->cure ? unit_string(unit, problem->cure) : NULL,
                      location_of_span(loader->project.sources, unit, problem->span)});
}

static void tell_losses(Loader *loader, const Input *input)
{
    if (!input->unit)
        vec_push(loader->arena, &loader->report->notices,
                 (Notice){NOTICE_NOT_ANALYSED, input->file->path, input->error});
    else if (input->unit->problems.count)
        tell_problem(loader, input->file->path, input->unit, &input->unit->problems.items[0]);
}

static const Problem *problem_in(const Unit *unit, const char *path)
{
    vec_each (problem, &unit->problems)
        if (text_equal(unit_file_path(unit, problem->span.file), path))
            return problem;
    return NULL;
}

// A fragment is analysed in full if it parses alone, or as a part of any one of its includers.
static void tell_losses_of_target(Loader *loader, const LintedFile *target)
{
    const Input *own = target->own;
    const char *path = target->file->path;
    if (!target->hosts.count) {
        tell_losses(loader, own);
        return;
    }
    bool is_whole = own && own->unit && !own->unit->problems.count;
    vec_each (host, &target->hosts)
        is_whole |= !problem_in((*host)->unit, path);
    const Unit *first = target->hosts.items[0]->unit;
    if (!is_whole)
        tell_problem(loader, path, first, problem_in(first, path));
}

static void add_reported(Loader *loader, const char *path)
{
    if (!map_get_text(&loader->reported, path).number && !configs_exclude(loader->settings->configs, path)) {
        map_add_text(loader->arena, &loader->reported, path);
        vec_push(loader->arena, &loader->report->files, path);
    }
}

static void add_with_headers(Loader *loader, const LintedFile *target)
{
    loader->report->file_count++;
    add_reported(loader, target->file->path);
    const Unit *unit = target->own ? target->own->unit : target->hosts.items[0]->unit;
    Arena scratch = {0};
    Map included = target->own ? (Map){0} : files_read_with(&loader->project, &scratch, target->file);
    for (uint32_t i = UNIT_MAIN_FILE; unit && i < unit->files.count; i++) {
        const char *path = unit_file_path(unit, i);
        const ProjectFile *file = project_lookup(&loader->project, path);
        if (!unit->files.items[i].is_library &&
            (target->own || map_get(&included, (const void *)&file, sizeof(ProjectFile *)).number))
            add_reported(loader, path);
    }
    arena_free(&scratch);
}

static void add_gap(Loader *loader, const OpenQuestion *open)
{
    Location location = location_of_span(loader->project.sources, open->function.unit, open->span);
    if (!location.source || !map_get_text(&loader->reported, location.source->path).number)
        return;
    Unchecked gap = {location, .function = callee_name(open->function), .reason = open->reason};
    if (open->function.function->flags & FUNCTION_KERNEL)
        gap.kernel = location;
    for (size_t i = 0; i < rule_count(); i++)
        if (rule_at(i)->subject & open->subjects)
            vec_push(loader->arena, &gap.rules, rule_at(i)->name);
    vec_push(loader->arena, &loader->report->gaps, gap);
}

// A kernel that no file in this run is seen to use, while others that include it were not read.
static void tell_unread_hosts(Loader *loader, const LintedFile *target)
{
    const Unit *unit = target->own ? target->own->unit : NULL;
    for (FunctionId id = 1; unit && id < unit->functions.count; id++) {
        Callee kernel = {unit, &unit->functions.items[id]};
        if (!(kernel.function->flags & FUNCTION_KERNEL) || kernel.function->span.file != UNIT_MAIN_FILE)
            continue;
        vec_each (host, &target->hosts_left_out) {
            const Input *input = loader_input(loader, (*host)->path);
            if ((!input || !input->is_checked) &&
                names_contain(&(*host)->outline.used, name_of(callee_name(kernel)))) {
                add_gap(loader,
                        &(OpenQuestion){kernel, kernel.function->span, SUBJECTS_OF_KERNEL | SUBJECT_LAUNCHES,
                                        "more files launch it than are read for a header; lint those too"});
                break;
            }
        }
    }
}

void report_coverage(Loader *loader)
{
    Map reaching_gpu = {0};
    vec_each (each, &loader->neighbourhoods) {
        Input *own = (*each)->own;
        if ((*each)->reaches_gpu)
            map_add_text(loader->arena, &reaching_gpu, own->file->path);
        if ((*each)->reaches_gpu && is_bystander(&loader->discovery, own->file)) {
            add_with_headers(loader, &(LintedFile){own->file, own});
            tell_losses(loader, own);
        }
        vec_each (member, &(*each)->members)
            if (is_bystander(&loader->discovery, (*member)->file))
                add_reported(loader, (*member)->file->path);
    }
    vec_each (target, &loader->targets) {
        add_with_headers(loader, target);
        // A commit hook names every C++ file. One that has nothing to do with CUDA need not parse.
        if (uses_cuda(&loader->project, target->file) || (target->own && !target->own->unit) ||
            map_get_text(&reaching_gpu, target->file->path).number)
            tell_losses_of_target(loader, target);
        tell_unread_hosts(loader, target);
    }
    vec_each (neighbourhood, &loader->neighbourhoods)
        vec_each (open, &(*neighbourhood)->open)
            add_gap(loader, open);
    strings_sort(&loader->report->files);
}
