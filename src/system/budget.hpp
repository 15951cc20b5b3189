// The memory that one job may use.
//
// Nothing adds to a budget or takes from it but a `Charge`, which refunds itself, and a `Counted` vector,
// which pays for its own storage.
// So the books cannot leak, and a budget asserts at its end that they balance.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "grove/options.hpp"

namespace grove::detail {

// Safe on several threads.
class Budget {
public:
    // The job starts with the options' `memory_in_use`. Without a `max_memory` it may take what is free.
    explicit Budget(const Options& options);
    ~Budget();

    [[nodiscard]] Int limit();

    // For choosing between ways to work. A few MiB are taken to be free until the system has been asked.
    [[nodiscard]] bool allows(Int more_bytes);

    // Throws a `LimitError` that says how much `what` needs in all.
    void require(Int more_bytes, std::string_view what);

private:
    friend class Charge;
    template <class T>
    friend class Paying;

    static constexpr Int kUnknown = -1;

    std::mutex asking_;
    std::atomic<Int> limit_, used_;
    [[maybe_unused]] Int opening_balance_;
};

// Some bytes that are on a budget's books for as long as this lasts.
class Charge {
public:
    Charge() = default;
    explicit Charge(Budget& budget) : budget_(&budget) {}
    Charge(Budget& budget, Int bytes, std::string_view what) : budget_(&budget) { add(bytes, what); }
    Charge(Charge&& other) noexcept { *this = std::move(other); }
    Charge& operator=(Charge&& other) noexcept;
    ~Charge() { move_to(nullptr); }

    [[nodiscard]] Int bytes() const { return bytes_; }
    [[nodiscard]] Budget* budget() const { return budget_; }

    // Throws `LimitError`, and stays as it was, if the budget does not allow it.
    void add(Int bytes, std::string_view what);
    void refund(Int bytes) noexcept;

    // Takes over the bytes of another on the same budget.
    void absorb(Charge& other) noexcept;

    // For memory that outlives a job: it is on nobody's books between two, and is never refused.
    void move_to(Budget* budget) noexcept;

private:
    Budget* budget_ = nullptr;
    Int bytes_ = 0;
};

template <class T>
class Paying {
public:
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;

    Paying(Budget& budget) : budget_(&budget) {}
    template <class Other>
    Paying(const Paying<Other>& other) : budget_(&other.budget()) {}

    T* allocate(std::size_t count) {
        Charge charge(*budget_, bytes_of(count), "playing the grove");  // refunded if the system refuses
        T* const storage = std::allocator<T>().allocate(count);
        budget_->used_ += charge.bytes();
        return storage;
    }
    void deallocate(T* storage, std::size_t count) noexcept {
        std::allocator<T>().deallocate(storage, count);
        budget_->used_ -= bytes_of(count);
    }

    [[nodiscard]] Budget& budget() const { return *budget_; }
    friend bool operator==(const Paying&, const Paying&) = default;

private:
    static Int bytes_of(std::size_t count) { return static_cast<Int>(count * sizeof(T)); }

    Budget* budget_;
};

// A vector that is made from a budget, and throws `LimitError` where it would outgrow that.
template <class T>
using Counted = std::vector<T, Paying<T>>;

// A need is rounded up, so that the figure is enough when it is given back as a limit.
enum class Rounding { Down, Up };

// Such as "1.5 GiB".
std::string describe_bytes(Int bytes, Rounding rounding = Rounding::Up);

}  // namespace grove::detail
