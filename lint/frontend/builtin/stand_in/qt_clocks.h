// Stands in for: QElapsedTimer QtCore/QElapsedTimer qelapsedtimer.h QTime QtCore/QTime QDateTime QtCore/QDateTime
#pragma once

typedef long long qint64;

class QElapsedTimer {
public:
    QElapsedTimer();
    void start(), invalidate();
    qint64 restart(), elapsed() const, nsecsElapsed() const;
    bool isValid() const, hasExpired(qint64) const;
};

class QTime {
public:
    QTime();
    void start();
    int restart(), elapsed() const;
};

class QDateTime {
public:
    static qint64 currentMSecsSinceEpoch();
};
