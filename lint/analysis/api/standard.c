// The C and C++ standard libraries' functions on numbers and times, and those that end or hold up a thread.
//
// Roles: a, b operands; d what is written.
#include "analysis/api/api.h"

#include "analysis/host/clocks.h"
#include "analysis/host/timeline.h"

static Argument operand(Walker *w, const Call *call, size_t index)
{
    Argument argument = call->arguments[index];
    bool is_object = !index && (call->callee.function->flags & FUNCTION_METHOD);
    if (is_object || (argument.site.node->flags & NODE_BY_REFERENCE)) {
        argument.value = memory_load(w->symbols, w->state.memory, argument.value.sym);
        argument.site = call->place.site;
    }
    return argument;
}

static Value model_extreme(Walker *w, const Call *call)
{
    if (call->count != 2 || !call->arguments[1].value.sym)
        return call_library(w, call);
    Value a = operand(w, call, 0).value;
    Value b = operand(w, call, 1).value;

    const Sym *extreme = call->api->detail == ATOM_MINIMUM ? sym_minimum(w->symbols, a.sym, b.sym)
                                                           : sym_maximum(w->symbols, a.sym, b.sym);
    return api_yield(w, call,
                     (Value){extreme, .time = time_later(a.time, b.time),
                             .size_factor = a.size_factor ? a.size_factor : b.size_factor});
}

static Value model_ceiling(Walker *w, const Call *call)
{
    Value value = api_argument(call, 'a').value;
    const Atom *ratio = sym_atom_of_kind(value.sym, ATOM_RATIO);
    if (ratio)
        return value_of(sym_divide_up(w->symbols, ratio->a, ratio->b));
    return sym_find(value.sym, ATOM_RATIO) ? call_library(w, call) : value;
}

static Value model_floor(Walker *w, const Call *call)
{
    return truncate_real(w, api_argument(call, 'a').value);
}

static Value model_first(Walker *w, const Call *call)
{
    return api_yield(w, call, operand(w, call, 0).value);
}

// `detail` is the Operator.
static Value model_operator(Walker *w, const Call *call)
{
    if (call->count != 2)
        return call_library(w, call);
    Argument left = operand(w, call, 0);
    return apply_operator(w, call->place.site.node, (Operator)call->api->detail, left, operand(w, call, 1));
}

static Value model_compound(Walker *w, const Call *call)
{
    api_output(w, call, 'a', model_operator(w, call));
    return call->arguments[0].value;
}

static Value model_convert(Walker *w, const Call *call)
{
    api_output(w, call, 'd',
               call->count > 1 && call->arguments[1].value.sym ? operand(w, call, 1).value
                                                               : constant_value(w, 0));
    return (Value){0};
}

static Value model_swap(Walker *w, const Call *call)
{
    Value a = api_pointee(w, call, 'a');
    api_output(w, call, 'a', api_pointee(w, call, 'b'));
    api_output(w, call, 'b', a);
    return (Value){0};
}

static Value model_exchange(Walker *w, const Call *call)
{
    Value old = api_pointee(w, call, 'a');
    api_output(w, call, 'a', operand(w, call, 1).value);
    return old;
}

static Value model_make_pair(Walker *w, const Call *call)
{
    Value pair =
        value_with_field(w->symbols, unknown_value(w), "first", api_operand(w, api_argument(call, 'a')));
    return value_with_field(w->symbols, pair, "second", api_operand(w, api_argument(call, 'b')));
}

static Value model_pair(Walker *w, const Call *call)
{
    if (call->count != 3)
        return call_library(w, call);
    api_output(w, call, 'd', model_make_pair(w, call));
    return (Value){0};
}

// An optional is the value that it holds, and whether it holds one is not known.
static Value model_assign_optional(Walker *w, const Call *call)
{
    Argument held = api_argument(call, 'a');
    api_output(w, call, 'd', held.value.sym ? api_operand(w, held) : unknown_value(w));
    return api_argument(call, 'd').value;
}

static Value model_optional_value(Walker *w, const Call *call)
{
    return value_of(api_pointer(w, call, 'd'));
}

static Value model_exit(Walker *w, const Call *call)
{
    if (!w->run && sym_is(api_argument(call, 'a').value.sym, 0))
        end_program(w, call->place);
    w->state.status = PATH_EXITED;
    return (Value){0};
}

static Value model_at_exit(Walker *w, const Call *call)
{
    (void)call;
    w->has_exit_handler = true;
    return (Value){0};
}

// Another thread, or a kernel, may have done the waiting.
static Value model_rendezvous(Walker *w, const Call *call)
{
    if (w->run)
        return call_unknown(w, call);
    timeline_may_drain(w);
    return model_outputs(w, call);
}

static Value model_sleep(Walker *w, const Call *call)
{
    w->host_work++;
    time_steers(api_operand(w, api_argument(call, 'a')).time);
    return (Value){0};
}

const Api api_standard[] = {
    {"min std::min umin llmin ullmin", model_extreme, "ab", 0, ATOM_MINIMUM},
    {"max std::max umax llmax ullmax", model_extreme, "ab", 0, ATOM_MAXIMUM},
    {"ceil ceilf std::ceil", model_ceiling, "a", 0, 0},
    {"floor floorf std::floor", model_floor, "a", 0, 0},
    {"__mul24 __umul24", model_operator, "ab", 0, OP_MULTIPLY},
    {"__builtin_expect", model_first, "a", 0, 0},
    {"std::exchange", model_exchange, "ab", 0, 0},
    {"std::swap", model_swap, "ab", 0, 0},
    {"std::make_pair", model_make_pair, "ab", 0, 0},
    {"std::pair::pair", model_pair, "d|ab", 0, 0},
    {"std::optional::optional std::optional::operator=", model_assign_optional, "d|a", 0, 0},
    {"std::optional::operator[*] std::optional::operator-> std::optional::value", model_optional_value, "d",
     0, 0},

    {"std::chrono::duration_cast std::chrono::time_point_cast std::chrono::round std::chrono::floor std::chrono::ceil std::chrono::duration::count std::chrono::time_point::time_since_epoch std::chrono::system_clock::to_time_t",
     model_first, "a", 0, 0},
    {"std::chrono::duration::duration std::chrono::time_point::time_point", model_convert, "d", 0, 0},
    {"std::chrono::operator-", model_operator, "ab", 0, OP_SUBTRACT},
    {"std::chrono::operator+", model_operator, "ab", 0, OP_ADD},
    {"std::chrono::operator[*]", model_operator, "ab", 0, OP_MULTIPLY},
    {"std::chrono::operator/", model_operator, "ab", 0, OP_DIVIDE},
    {"std::chrono::operator< std::chrono::operator<=", model_operator, "ab", 0, OP_LESS},
    {"std::chrono::operator> std::chrono::operator>=", model_operator, "ab", 0, OP_GREATER},
    {"std::chrono::duration::operator+=", model_compound, "ab", 0, OP_ADD},
    {"std::chrono::duration::operator-=", model_compound, "ab", 0, OP_SUBTRACT},

    {"sleep Sleep usleep nanosleep std::this_thread::sleep_for", model_sleep, "a", 0, 0},
    {"atexit std::atexit", model_at_exit, "", 0, 0},
    {"__sync_* __atomic_* std::atomic* std::__atomic* cuda::*atomic* pthread_join sem_wait pthread_barrier_wait  pthread_cond_*wait std::thread::join std::condition_variable::wait* std::*future::get std::*future*::wait*",
     model_rendezvous, "", 0, 0},
    // The graphics queue is ordered after the work on a resource that CUDA has unmapped or signalled.
    {"glFinish glReadPixels glClientWaitSync glutSwapBuffers glXSwapBuffers eglSwapBuffers glfwSwapBuffers vkQueueWaitIdle vkDeviceWaitIdle vkWaitForFences",
     model_rendezvous, "", 0, 0},
    {"exit std::exit", model_exit, "a", 0, 0},
    {"abort std::abort _exit _Exit std::terminate __assert_fail __assertfail __trap __builtin_trap __builtin_unreachable",
     model_exit, "", 0, 0},
    {0},
};
