#include "rules/rule.h"

static const Activation *enclosing_kernel(const Activation *activation)
{
    while (activation && !(activation->callee.function->flags & FUNCTION_KERNEL))
        activation = activation->call.activation;
    return activation;
}

// A gap in a library's code is told at the user's call that leads there.
static Place place_in_own_code(const Check *check, Place place)
{
    while (place.site.node && !location_of(check, place.site).source && place.activation &&
           place.activation->call.activation)
        place = place.activation->call;
    return place;
}

static void add_gap(const Check *check, Bitset rules, const Gap *gap, Report *report)
{
    Place place = place_in_own_code(check, gap->place);
    Callee function = place.activation ? place.activation->callee : check->trace->root;
    const Activation *kernel = enclosing_kernel(gap->place.activation);
    Unchecked unchecked = {
        .location = place.site.node ? location_of(check, place.site) : location_of_function(check, function),
        .kernel = kernel ? location_of_function(check, kernel->callee) : (Location){0},
    };
    bitset_each (index, rules)
        if (rule_at(index)->subject & gap->subjects)
            vec_push(check->arena, &unchecked.rules, rule_at(index)->name);
    if (!unchecked.location.source || !unchecked.rules.count)
        return;
    strings_sort(&unchecked.rules);
    unchecked.function = text_copy(check->arena, callee_name(function));
    unchecked.reason = text_copy(check->arena, gap->reason);
    vec_push(check->arena, &report->gaps, unchecked);
}

void rules_apply(Arena *arena, Sources *sources, Bitset rules, const Trace *trace, Report *report)
{
    Check check = {.trace = trace,
                   .symbols = trace->symbols,
                   .scratch = trace->arena,
                   .arena = arena,
                   .sources = sources,
                   .findings = &report->findings};
    bitset_each (index, rules) {
        check.rule = rule_at(index);
        vec_each (event, &trace->events) {
            check.event = event;
            if ((check.rule->events & ON(event->kind)) &&
                (check.rule->needs_no_walk || !event_is_incomplete(event)))
                check.rule->check(&check, event);
        }
    }
    vec_each (event, &trace->events) {
        bool is_kernel = event->kind == EVENT_KERNEL && run_is_of_kernel(event->run);
        Location kernel = is_kernel ? location_of_function(&check, event->run->kernel) : (Location){0};
        if (kernel.source)
            vec_push(arena, &report->kernels, kernel);
    }
    if (trace->cut_short)
        give_up(trace, (Place){0}, SUBJECTS_OF_HOST, "it is too large to follow to its end");
    vec_each (gap, trace->gaps)
        add_gap(&check, rules, gap, report);
}
