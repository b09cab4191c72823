// Stands in for: helper_timer.h
// The stopwatch of NVIDIA's samples.
#pragma once

class StopWatchInterface;
bool sdkCreateTimer(StopWatchInterface **), sdkDeleteTimer(StopWatchInterface **);
bool sdkStartTimer(StopWatchInterface **), sdkStopTimer(StopWatchInterface **);
bool sdkResetTimer(StopWatchInterface **);
float sdkGetTimerValue(StopWatchInterface **), sdkGetAverageTimerValue(StopWatchInterface **);
