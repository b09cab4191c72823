// Stands in for: boost/timer/timer.hpp boost/chrono.hpp boost/chrono/chrono.hpp
#pragma once

#include <chrono>
#include <iosfwd>
#include <string>

namespace boost {
namespace chrono {
using namespace std::chrono;
}

namespace timer {
typedef long long nanosecond_type;

struct cpu_times {
    nanosecond_type wall, user, system;
};

class cpu_timer {
public:
    cpu_timer();
    void start(), stop(), resume();
    bool is_stopped() const;
    cpu_times elapsed() const;
    std::string format(short places = 6) const, format(short places, const std::string &) const;
};

class auto_cpu_timer : public cpu_timer {
public:
    explicit auto_cpu_timer(short places = 6);
    explicit auto_cpu_timer(const std::string &);
    auto_cpu_timer(short places, const std::string &);
    explicit auto_cpu_timer(std::ostream &, short places = 6, const std::string & = "");
    auto_cpu_timer(std::ostream &, const std::string &);
    ~auto_cpu_timer();
    void report();
};

std::string format(const cpu_times &, short places = 6);
}
}
