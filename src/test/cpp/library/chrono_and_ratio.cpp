// [time] Durations convert exactly, and dates follow the civil calendar.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <chrono>
using namespace std::chrono;
static_assert(1h + 30min == 5400s && duration_cast<seconds>(1999ms) == 1s && round<seconds>(2500ms) == 2s && floor<hours>(-1min) == -1h);
static_assert(std::is_same_v<std::ratio_add<std::ratio<1, 6>, std::ratio<1, 3>>, std::ratio<1, 2>> && 1.5s > 1499ms);
static_assert(sys_days(2024y / March / 1) - sys_days(2024y / February / 1) == days(29) && weekday(2000y / 1 / 1) == Saturday);
static_assert(year_month_day(sys_days(2023y / November / Thursday[4])).day() == 23d && !(2023y / 2 / 29).ok());
static_assert(hh_mm_ss(3725s).minutes() == 2min);
#ifndef FIXED
seconds lossy = 1500ms; // error: ill-formed
#endif
