// What a run covered: the files whose findings are reported, and what of them was lost.
#include "driver/loader.h"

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
static void tell_losses_of_target(Loader *loader, const ProjectFile *target)
{
    const Input *own = loader_input(loader, target->path);
    const Inputs *hosts = loader_hosts(loader, target);
    if (!hosts->count || (own && has_main(target))) {
        tell_losses(loader, own);
        return;
    }
    bool is_whole = own && own->unit && !own->unit->problems.count;
    vec_each (host, hosts)
        is_whole |= !problem_in((*host)->unit, target->path);
    if (!is_whole)
        tell_problem(loader, target->path, hosts->items[0]->unit,
                     problem_in(hosts->items[0]->unit, target->path));
}

static bool reaches_cuda(Loader *loader, Map *seen, const Input *input)
{
    if (!map_add_text(loader->arena, seen, input->file->path))
        return false;
    if (uses_cuda(&loader->project, input->file))
        return true;
    vec_each (definer, &input->definers)
        if (reaches_cuda(loader, seen, *definer))
            return true;
    return false;
}

// A commit hook names every C++ file. One that has nothing to do with CUDA need not parse.
static bool is_concerned(Loader *loader, ProjectFile *target)
{
    const Input *own = loader_input(loader, target->path);
    return uses_cuda(&loader->project, target) ||
           (own && (!own->unit || reaches_cuda(loader, &(Map){0}, own)));
}

static void add_reported(Loader *loader, Loaded *loaded, const char *path)
{
    if (!map_get_text(&loaded->reported, path).number && !configs_exclude(loader->settings->configs, path)) {
        map_add_text(loader->arena, &loaded->reported, path);
        vec_push(loader->arena, &loader->report->files, path);
    }
}

static void add_with_headers(Loader *loader, Loaded *loaded, ProjectFile *file)
{
    loader->report->file_count++;
    add_reported(loader, loaded, file->path);
    const Input *own = loader_input(loader, file->path);
    const Inputs *hosts = loader_hosts(loader, file);
    const Unit *unit = own ? own->unit : hosts->items[0]->unit;
    ProjectFiles included = own ? (ProjectFiles){0} : project_included(&loader->project, loader->arena, file);
    for (uint32_t i = UNIT_MAIN_FILE; unit && i < unit->files.count; i++) {
        const char *path = unit_file_path(unit, i);
        bool is_included = own;
        vec_each (part, &included)
            is_included |= text_equal((*part)->path, path);
        if (is_included && !unit->files.items[i].is_library)
            add_reported(loader, loaded, path);
    }
}

void report_coverage(Loader *loader, Loaded *loaded)
{
    const ProjectFiles *targets = &loader->discovery.targets;
    vec_each (target, targets) {
        add_with_headers(loader, loaded, *target);
        if (is_concerned(loader, *target))
            tell_losses_of_target(loader, *target);
    }
    vec_each (input, &loader->inputs) {
        if (!map_get_text(&loader->discovery.bystanders, (*input)->file->path).number)
            continue;
        if ((*input)->leads_to_target)
            add_with_headers(loader, loaded, (*input)->file);
        else if ((*input)->is_needed)
            add_reported(loader, loaded, (*input)->file->path);
        if ((*input)->leads_to_target || !(*input)->unit)
            tell_losses(loader, *input);
    }
    strings_sort(&loader->report->files);
}
