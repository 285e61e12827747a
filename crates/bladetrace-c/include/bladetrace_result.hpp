// Results, spans and ownership. Include bladetrace.hpp for it. MIT OR Apache-2.0.
#ifndef BLADETRACE_RESULT_HPP
#define BLADETRACE_RESULT_HPP

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "bladetrace.h"

namespace blt {

template <class T = void> class Result;

// Nothing in `detail` is part of the interface.
namespace detail {
struct Access;
}

// What came of a call: true if it worked.
template <> class [[nodiscard]] Result<void> {
public:
    explicit operator bool() const { return error_.status == BLT_OK; }
    [[nodiscard]] BltStatus status() const { return error_.status; }
    // Empty if it worked. It lives as long as this result.
    [[nodiscard]] const char* message() const { return *this ? "" : error_.message; }

protected:
    Result() { error_.status = BLT_OK; }

private:
    friend struct detail::Access;
    BltError error_;
};

// A result with a value, which `*` and `->` give. After a failure that is zero or empty, and using
// an empty object is an error, not a crash.
template <class T> class [[nodiscard]] Result : public Result<void> {
public:
    T& operator*() & { return value_; }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    friend struct detail::Access;
    Result() = default;
    T value_{};
};

// A view of an array, a std::vector or the like. For a TArray, pass {Array.GetData(), Array.Num()}.
template <class T> struct Span {
    Span() = default;
    template <class Count>
    Span(T* first, Count length) : data(first), size(static_cast<std::size_t>(length)) {}
    template <class Items, class = std::enable_if_t<
                               std::is_convertible_v<decltype(std::data(std::declval<Items&>())), T*>>>
    Span(Items&& items) : Span(std::data(items), std::size(items)) {}

    T* data = nullptr;
    std::size_t size = 0;
};

namespace detail {
// Owns one object of the library, or none. It moves, and does not copy.
template <class Raw, void (*destroy)(Raw*)> class Owner {
public:
    Owner() = default;
    Owner(const Owner&) = delete;
    Owner(Owner&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
    Owner& operator=(const Owner&) = delete;
    Owner& operator=(Owner&& other) noexcept {
        destroy(std::exchange(raw_, std::exchange(other.raw_, nullptr)));
        return *this;
    }
    ~Owner() { destroy(raw_); }

    // Whether there is an object.
    explicit operator bool() const { return raw_ != nullptr; }
    // The object, for the functions and structs of bladetrace.h. It is still owned here.
    [[nodiscard]] Raw* get() { return raw_; }
    [[nodiscard]] const Raw* get() const { return raw_; }

private:
    friend struct Access;
    Raw* raw_ = nullptr;
};

struct Access {
    template <class T, class Function, class... Args> static Result<T> call(Function function, Args... args) {
        Result<T> result;
        if constexpr (std::is_void_v<T>) {
            result.error_.status = function(args..., &result.error_);
        } else {
            result.error_.status = function(args..., output(result.value_, 0), &result.error_);
        }
        return result;
    }

    template <class T> static auto output(T& object, int) -> decltype(&object.raw_) { return &object.raw_; }
    template <class T> static auto output(T& sized, int) -> decltype(sized.size = 0, &sized) {
        sized.size = sizeof sized;
        return &sized;
    }
    template <class T> static T* output(T& plain, long) { return &plain; }
};

// Calls a function of bladetrace.h with all its arguments but the output, if any, and the error.
template <class T = void, class Function, class... Args> Result<T> call(Function function, Args... args) {
    return Access::call<T>(function, args...);
}

template <class T> T* sized(Span<T> outputs) {
    if (outputs.data != nullptr && outputs.size > 0) {
        outputs.data->size = sizeof(T);
    }
    return outputs.data;
}

template <class T, class Items> void point(const T*& first, std::size_t& count, const Items& items) {
    first = items.data();
    count = items.size();
}

inline BltStatus unequal_lengths(BltError* error) {
    *error = {BLT_ERROR_OUT_OF_RANGE, "the two arrays differ in length"};
    return error->status;
}

inline BltStatus no_item(BltColliderId*, BltError* error) {
    *error = {BLT_ERROR_NULL, "`item` is null"};
    return error->status;
}
}  // namespace detail

}  // namespace blt

#endif  // BLADETRACE_RESULT_HPP
