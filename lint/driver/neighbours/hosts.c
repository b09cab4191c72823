// A header may have hundreds of includers. A few show how its functions are used.
#include "driver/neighbours/neighbours.h"

#include "support/paths.h"

typedef struct {
    ProjectFile *file;
    size_t uses;  // of the fragment's functions
    size_t steps; // its place among the includers, of which the direct ones come first
    long distance;
} Host;

static int compare_hosts(const void *first, const void *second)
{
    const Host *a = first;
    const Host *b = second;
    if (a->uses != b->uses)
        return a->uses > b->uses ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->steps < b->steps ? -1 : 1;
}

// A source that has no function of its own is there to instantiate the templates of what it includes. The
// files that call them see no instance.
static bool only_instantiates(const ProjectFile *source, const ProjectFile *fragment)
{
    if ((source->outline.flags & OUTLINE_FUNCTIONS) || !(fragment->outline.flags & OUTLINE_GPU_WORK))
        return false;
    vec_each (name, &source->outline.includes)
        if (!strcmp(path_name(*name), path_name(fragment->path)))
            return true;
    return false;
}

Hosts choose_hosts(Project *project, Arena *arena, ProjectFile *fragment)
{
    const Outline *outline = &fragment->outline;
    ProjectFiles sources = project_compiled_with(project, arena, fragment);
    VEC(Host) ranked = {0};
    vec_each (source, &sources)
        if (*source != fragment && (!(outline->flags & OUTLINE_CUDA) || uses_cuda(project, *source)))
            vec_push(arena, &ranked,
                     (Host){*source, count_names_used(*source, fragment), ranked.count,
                            path_distance(fragment->path, (*source)->path)});
    vec_sort(&ranked, compare_hosts);
    Hosts hosts = {0};
    Map known = ranked.count ? files_read_with(project, arena, ranked.items[0].file) : (Map){0};
    size_t budget = budget_of(outline->flags & OUTLINE_GPU_WORK ? NEED_URGENT : NEED_CALLER);
    size_t spent = 0;
    bool has_instances = false;
    vec_each (host, &ranked) {
        bool adds_instances = !has_instances && only_instantiates(host->file, fragment);
        has_instances |= adds_instances;
        size_t cost = spent < budget ? cost_of(project, host->file, &known) : budget;
        if (!hosts.chosen.count || adds_instances ||
            spent + cost <= (host->uses ? budget : budget_of(NEED_CALLER))) {
            spent += cost;
            vec_push(arena, &hosts.chosen, host->file);
        } else if (host->uses) {
            vec_push(arena, &hosts.left_out, host->file);
        }
    }
    return hosts;
}
