// cmocka, with what it needs included first, and two assertions of our own.
#ifndef THRONG_TESTS_CHECK_H
#define THRONG_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <throng/base.h>

// cmocka's failures jump away, but do not say so; the abort tells the analyser.
#define fail_now(...) (print_error(__VA_ARGS__), fail(), abort())

// `call` may pass &err, which this declares, to have the message shown on failure.
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        throng_error err = {THRONG_OK, ""};                                                        \
        if ((call) != THRONG_OK) fail_now("%s: %s\n", #call, err.message);                         \
    } while (0)

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        double value_ = (value), low_ = (low), high_ = (high);                                     \
        if (!(value_ >= low_ && value_ <= high_))                                                  \
            fail_now("%s is %.9g; expected %.9g to %.9g\n", #value, value_, low_, high_);          \
    } while (0)

#endif
