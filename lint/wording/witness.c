#include "wording/witness.h"

#include "wording/buffer.h"

#include <inttypes.h>

const char *thread_text(const Check *check, const Witness *witness, Party party)
{
    const Setting *setting = witness->setting;
    const char *thread =
        text_format(check->scratch, "thread %s", position_text(check->scratch, setting->block, party.thread));
    if (!witness->first.block && !witness->second.block)
        return thread;
    return text_format(check->scratch, "%s of block %s", thread,
                       position_text(check->scratch, setting->grid, party.block));
}

const char *setting_text(const Check *check, const Witness *witness)
{
    Buffer text = {0};
    if (!((witness->address_doubt | witness->path_doubt) & DOUBT_SIZE))
        return "";
    vec_each (size, &witness->setting->sizes)
        buffer_format(check->scratch, &text, "%s%s = %" PRId64 ", ", text.count ? "" : "with ", size->name,
                      size->value);
    return buffer_text(&text);
}

const char *array_text(const Check *check, const Witness *witness, const char *otherwise)
{
    return witness->array && *witness->array ? text_format(check->scratch, "'%s'", witness->array)
                                             : otherwise;
}

const char *verb_of(Party party)
{
    if (party.action == ACTION_ATOMIC)
        return "updates";
    return party.action == ACTION_LOAD ? "reads" : "writes";
}

static const char *participle_of(Party party)
{
    if (party.action == ACTION_ATOMIC)
        return "updating";
    return party.action == ACTION_LOAD ? "reading" : "writing";
}

static const Node *declaration_of(const Node *node, VariableId variable)
{
    const Node *found = node->kind == NODE_DECLARE && node->ref == variable ? node : NULL;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = declaration_of(child(node, i), variable);
    return found;
}

// An access through a reference shows where that is bound to its element, if that follows the other access.
static Place where_array_is_named(Place access, Place other)
{
    const Unit *unit = access.site.unit;
    const Node *base = access.site.node;
    while ((base->kind == NODE_MEMBER || base->kind == NODE_DEREFERENCE || base->kind == NODE_ADDRESS) &&
           base->child_count)
        base = child(base, 0);
    if (base->kind != NODE_VARIABLE ||
        unit_type(unit, unit->variables.items[base->ref].type)->kind != TYPE_REFERENCE)
        return access;
    const Node *binding = declaration_of(callee_body(access.activation->callee), base->ref);
    if (binding && binding->span.begin > other.site.node->span.end && child(binding, 0)->kind != NODE_NONE)
        access.site.node = child(binding, 0);
    return access;
}

static Place shown_place(const Witness *witness)
{
    Place first = witness->first.place;
    Place second = witness->second.place;
    return first.activation ? where_array_is_named(place_beside(second, first), place_beside(first, second))
                            : second;
}

bool is_told(const Check *check, const Witness *witness)
{
    Place place = shown_place(witness);
    bool is_simple = place.statement && place.statement->kind == NODE_ASSIGN;
    const Node *scope = is_simple ? place.statement : place.site.node;
    // The steps of an unrolled reduction are one fault, which each launch may meet at another step.
    if (witness->kind == WITNESS_STRAY_VALUE || witness->kind == WITNESS_UNNAMED_CALLER ||
        (witness->kind == WITNESS_SHARED_RACE && witness->harm != HARM_CERTAIN))
        scope = callee_body(place.activation->callee);
    Location statement = location_of(check, (Site){place.site.unit, scope});
    vec_each (finding, check->findings) {
        Location at = (*finding)->location;
        Harm harm = (*finding)->severity == SEVERITY_ERROR ? HARM_CERTAIN : HARM_POSSIBLE;
        if ((*finding)->rule == check->rule->name && at.source == statement.source &&
            at.begin >= statement.begin && at.end <= statement.end &&
            ((*finding)->is_pedantic ? HARM_NONE : harm) == witness->harm)
            return true;
    }
    return false;
}

static void note_setting(Check *check, Finding *finding, const Witness *witness)
{
    const Event *event = check->event;
    const int64_t *block = witness->setting->block;
    bool is_about_launch = witness->kind == WITNESS_OUT_OF_BOUNDS || witness->kind == WITNESS_GLOBAL_RACE;
    if (event->run->is_launched && is_about_launch)
        add_note(check, finding, own_site(check, event->place), "the kernel is launched here");
    if (witness->setting->is_shape_guessed)
        add_note(check, finding, own_site(check, witness->second.place),
                 "no launch in sight fixes the block's size; this was seen with %" PRId64 "%s threads",
                 block[0], block[1] > 1 ? text_format(check->scratch, " by %" PRId64, block[1]) : "");
}

Finding *report_witness(Check *check, const Witness *witness, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(check->scratch, format, arguments);
    va_end(arguments);
    Place shown = shown_place(witness);
    Finding *finding = report(check, own_site(check, shown), "%s", message);
    if (shown.site.node != witness->second.place.site.node)
        add_note(check, finding, own_site(check, witness->second.place), "%s gets here",
                 thread_text(check, witness, witness->second));
    note_setting(check, finding, witness);
    if (witness->harm == HARM_NONE)
        make_pedantic(finding);
    else if (witness->harm == HARM_POSSIBLE)
        finding->severity = SEVERITY_WARNING;
    return finding;
}

Finding *report_race(Check *check, const Witness *race, const char *memory)
{
    const char *first = thread_text(check, race, race->first);
    Finding *finding = report_witness(check, race, "race on %s: %s %s an element that %s may still be %s",
                                      memory, thread_text(check, race, race->second), verb_of(race->second),
                                      first, participle_of(race->first));
    if (race->first.place.site.node != race->second.place.site.node || race->loop.site.node)
        add_note(check, finding, own_site(check, race->first.place), "%s %s it here%s%s", first,
                 verb_of(race->first), race->loop.site.node ? " on an earlier trip of the loop" : "",
                 race->first.block == race->second.block ? ", and no barrier follows" : "");
    return finding;
}

Site parting_site(const Check *check, const Witness *witness)
{
    Site site = own_site(check, witness->first.place);
    bool has_test =
        site.node->kind == NODE_IF || site.node->kind == NODE_LOOP || site.node->kind == NODE_SWITCH;
    if (has_test && child(site.node, 0)->kind != NODE_NONE)
        site.node = child(site.node, 0);
    return site;
}
