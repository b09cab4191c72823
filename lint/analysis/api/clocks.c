// Host clocks, and the stopwatches of libraries.
//
// Roles: o where the reading goes, if it is not only returned; i the clock's id; t a stopwatch's
// address; T a stopwatch by value. `detail` says that it measures CPU time.
#include "analysis/api/api.h"

#include "analysis/host/clocks.h"

enum {
    WALL,
    CPU,
};

static const char STARTED[] = "(started)";
static const char TOTAL[] = "(total)";

Value model_clock(Walker *w, const Call *call)
{
    enum {
        PROCESS_CPU_CLOCK = 2,
        THREAD_CPU_CLOCK = 3,
    };
    const Sym *id = api_argument(call, 'i').value.sym;
    bool is_cpu_time =
        call->api->detail == CPU || sym_is(id, PROCESS_CPU_CLOCK) || sym_is(id, THREAD_CPU_CLOCK);
    Value reading = read_clock(w, call->place, callee_name(call->callee), is_cpu_time);
    api_output(w, call, 'o', reading);
    return call->api->flags & API_STATUS ? (Value){0} : reading;
}

static Value model_difference(Walker *w, const Call *call)
{
    return apply_operator(w, call->place.site.node, OP_SUBTRACT, api_argument(call, 'a'),
                          api_argument(call, 'b'));
}

// A stopwatch is known by its address, or by the value of its handle.
static const Sym *stopwatch(Walker *w, const Call *call)
{
    const Sym *address = api_pointer(w, call, 't');
    return address ? address
                   : as_pointer(w, sym_intern_atom(w->symbols, (Atom){api_argument(call, 'T').value.sym,
                                                                      .kind = ATOM_OPAQUE}));
}

static Value model_start(Walker *w, const Call *call)
{
    set_property(w, stopwatch(w, call), STARTED,
                 read_clock(w, call->place, callee_name(call->callee), false));
    return (Value){0};
}

static Value read_stopwatch(Walker *w, Place place, const char *name, const Sym *address)
{
    const Time *started = get_property(w, address, STARTED).time;
    if (!started)
        return get_property(w, address, TOTAL);
    Value elapsed = read_clock(w, place, name, false);
    elapsed.time = time_operate(w, place, OP_SUBTRACT, elapsed.time, started);
    return elapsed;
}

static Value model_read(Walker *w, const Call *call)
{
    return read_stopwatch(w, call->place, callee_name(call->callee), stopwatch(w, call));
}

void stopwatch_destroy(Walker *w, const Sym *address, const char *type, Place place)
{
    if (text_equal(type, "boost::timer::auto_cpu_timer"))
        time_shown(read_stopwatch(w, place, type, address).time);
}

static Value model_stop(Walker *w, const Call *call)
{
    set_property(w, stopwatch(w, call), TOTAL, model_read(w, call));
    set_property(w, stopwatch(w, call), STARTED, constant_value(w, 0));
    return (Value){0};
}

static Value model_reset(Walker *w, const Call *call)
{
    return get_property(w, stopwatch(w, call), STARTED).time ? model_start(w, call) : (Value){0};
}

static Value model_restart(Walker *w, const Call *call)
{
    Value elapsed = model_read(w, call);
    model_start(w, call);
    return elapsed;
}

const Api api_clocks[] = {
    {"clock std::clock", model_clock, "", API_CLOCK, CPU},
    {"time std::time", model_clock, "o", API_CLOCK, WALL},
    {"times", model_clock, "o", API_CLOCK, WALL},
    {"gettimeofday ftime _ftime _ftime_s _ftime64", model_clock, "o", API_CLOCK | API_STATUS, WALL},
    {"timespec_get std::timespec_get QueryPerformanceCounter GetSystemTimeAsFileTime GetSystemTimePreciseAsFileTime GetSystemTime GetLocalTime mkl_get_cpu_clocks MKL_Get_Cpu_Clocks",
     model_clock, "o", API_CLOCK, WALL},
    {"clock_gettime", model_clock, "io", API_CLOCK | API_STATUS, WALL},
    {"getrusage", model_clock, ".o", API_CLOCK | API_STATUS, CPU},
    {"GetProcessTimes", model_clock, "....o", API_CLOCK, CPU},
    {"*chrono::*_clock::now steady_clock::now system_clock::now high_resolution_clock::now", model_clock, "",
     API_CLOCK, WALL},
    {"omp_get_wtime MPI_Wtime MPI::Wtime second dsecnd GetTickCount GetTickCount64 timeGetTime mach_absolute_time __rdtsc __rdtscp _rdtsc __builtin_ia32_rdtsc",
     model_clock, "", API_CLOCK, WALL},
    {"cv::getTickCount cv::getCPUTickCount getTickCount cvGetTickCount QDateTime::currentMSecsSinceEpoch *microsec_clock::local_time *microsec_clock::universal_time",
     model_clock, "", API_CLOCK, WALL},
    {"difftime std::difftime", model_difference, "ab", 0, 0},

    {"sdkCreateTimer sdkDeleteTimer cutCreateTimer", model_outputs, "", 0, 0},
    {"cutDeleteTimer QueryPerformanceFrequency omp_get_wtick MPI_Wtick mkl_get_cpu_frequency cv::getTickFrequency getTickFrequency cvGetTickFrequency cv::TickMeter::TickMeter QElapsedTimer::QElapsedTimer",
     model_outputs, "", 0, 0},
    {"sdkStartTimer cv::TickMeter::start QElapsedTimer::start QTime::start boost::timer::cpu_timer::cpu_timer boost::timer::cpu_timer::start boost::timer::cpu_timer::resume boost::timer::auto_cpu_timer::auto_cpu_timer",
     model_start, "t", API_CLOCK, 0},
    {"sdkStopTimer cv::TickMeter::stop boost::timer::cpu_timer::stop", model_stop, "t", API_CLOCK, 0},
    {"sdkResetTimer cv::TickMeter::reset", model_reset, "t", API_CLOCK, 0},
    {"sdkGetTimerValue cv::TickMeter::getTimeSec cv::TickMeter::getTimeMilli cv::TickMeter::getTimeMicro cv::TickMeter::getTimeTicks QElapsedTimer::elapsed QElapsedTimer::nsecsElapsed QTime::elapsed boost::timer::cpu_timer::elapsed boost::timer::cpu_timer::format",
     model_read, "t", API_CLOCK, 0},
    {"cv::TickMeter::get[ACF]* sdkGetAverageTimerValue  cutGetAverageTimerValue", model_nothing, "", 0, 0},
    {"QElapsedTimer::restart QTime::restart", model_restart, "t", API_CLOCK, 0},
    {"cutStartTimer", model_start, "T", API_CLOCK, 0},
    {"cutStopTimer", model_stop, "T", API_CLOCK, 0},
    {"cutResetTimer", model_reset, "T", API_CLOCK, 0},
    {"cutGetTimerValue", model_read, "T", API_CLOCK, 0},
    {0},
};
