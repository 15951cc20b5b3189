// What the planners decide, and that the checks of a plan can fail.
#include "engine/soundness.hpp"
#include "engine/tiny.hpp"

namespace grove::testing {
namespace {

using namespace detail;

class Plans : public ::testing::Test {
protected:
    Chains chains(std::vector<Box> pairs, int threads) {
        return try_chains(std::move(pairs), threads).value();
    }
    std::optional<Chains> try_chains(std::vector<Box> pairs, int threads) {
        return plan_chains(pairs, 8, tuning.most_packed, brief(hull_of(pairs).grown(999), threads));
    }
    Brief brief(Box extent, int threads) { return {extent, threads, tuning, resources}; }

    Options options;
    Resources resources{options};
    Tuning tuning;
};

TEST_F(Plans, ALinkHasMoreStripsWhereAWedgeIsThin) {
    std::vector<Box> wedge;
    for (Int x = 0; x < 4000; x += 50) wedge.push_back({x, 0, x + 50, x / 2 + 500});
    for (const int threads : {2, 8}) {
        const Chains plan = chains(wedge, threads);
        EXPECT_GT(plan.links.front().shape.strip_count, plan.links.back().shape.strip_count);
        EXPECT_LT(plan.tiles, total_area(wedge) * 13 / 10);
    }
}

// It plays all on one thread, and its clock stands still, so no choice depends on this machine.
class SteadyTeam : public Team {
public:
    using Team::Team;
    void share(Int items, int members, const Work& work) override {
        most_asked_for = std::max(most_asked_for, members);
        Team::share(items, 1, work);
    }
    int gather(Int wanted) override { return most_members(wanted); }
    [[nodiscard]] Clock::time_point now() const override { return {}; }

    int most_asked_for = 1;
};

struct Choices : Activity {
    int threads;
};

Choices choices_on_64_threads(Grove& grove, Int rounds, std::optional<Int> max_memory, const Tuning& tuning) {
    const Options many{.threads = 64, .max_memory = max_memory};
    Engine engine(grove, many, rounds, tuning);
    auto* const team = new SteadyTeam(64);
    engine.resources().team.reset(team);
    engine.play_to(rounds);
    return {engine.activity(), team->most_asked_for};
}

TEST_F(Plans, ALargeSquareStaysPackedOnManyThreads) {
    Grove grove = generate({4096, 4096});
    tuning.lasting_job = 0, tuning.least_jam = kMaxSide * kMaxSide, tuning.least_work = 1;
    const Choices choices = choices_on_64_threads(grove, tuning.shortest_plan, {}, tuning);
    EXPECT_GT(choices.chains, 0);
    EXPECT_EQ(choices.long_turns, 0);
}

TEST_F(Plans, HaveFewerThreadsWhereMemoryIsShort) {
    Grove roomy = generate({4096, 4096}), tight = roomy;
    const int usual = choices_on_64_threads(roomy, 30, {}, tuning).threads;
    EXPECT_LT(choices_on_64_threads(tight, 30, 4 << 20, tuning).threads, usual / 2);
    EXPECT_EQ(tight, roomy);
}

TEST_F(Plans, ThreadsStayIdleRatherThanPlayMostlyHalos) {
    const Box map{0, 0, 1000, 1000};
    const Chains plan = chains({map}, 64);
    EXPECT_GT(plan.threads, 4);
    EXPECT_EQ(plan.threads, std::ssize(plan.links));
    EXPECT_LT(plan.tiles, map.area() * 7 / 4);
}

TEST_F(Plans, TallGroundIsLeftToLongTurns) {
    EXPECT_FALSE(try_chains({{0, 0, 300, 100'000}}, 2));
    EXPECT_TRUE(try_chains({{0, 0, 100'000, 300}}, 2));
}

TEST_F(Plans, ALongTurnFillsSixtyFourCoresEvenly) {
    const Box map{0, 0, 16384, 16384};
    const LongTurn plan = plan_long_turn({&map, 1}, 24, brief(map, 64));
    Int total = 0, largest = 0;
    for (const Piece& piece : plan.pieces) {
        total += piece.ground.area();
        largest = std::max(largest, piece.ground.area());
    }
    EXPECT_EQ(plan.pieces.size() % 64, 0U);
    EXPECT_LT(largest * std::ssize(plan.pieces), total * 11 / 10);
    EXPECT_LT(total, map.area() * 5 / 4);
}

TEST_F(Plans, EachScatteredClusterIsOnePiece) {
    std::vector<Box> pairs;
    for (const Point corner : lattice({0, 0, 21'000, 21'000}, {1000, 1000}))
        pairs.push_back(Box::of(corner).grown(1));
    EXPECT_EQ(plan_long_turn(pairs, 24, brief(hull_of(pairs), 2)).pieces.size(), pairs.size());
}

TEST_F(Plans, AHugeMapKeepsATurnInWhichJamsCanSleep) {
    for (const Int side : {30'000, 70'000, 90'000, 110'000, 300'000}) {
        const Box map{0, 0, side, side};
        EXPECT_EQ(tuning.long_turn % prompt_turn(map.area(), brief(map, 1)), 0) << side;
    }
    EXPECT_LT(prompt_turn(Int{1} << 33, brief({}, 1)), tuning.long_turn);
}

// The elf that comes gives a lone one a neighbour.
// That one then wants the same tile as the elf two further on.
TEST_F(Plans, AChangeReachesThreeTilesInARound) {
    Reference without{{{0, -3}, {0, -4}, {0, -1}}}, with = without;
    with.elves.push_back({0, 0});
    without.step(), with.step();
    EXPECT_NE(with.elves.front(), without.elves.front());

    const Box change = Box::of({});
    const LongTurn plan = plan_around_jams({&change, 1}, 4, brief(change.grown(999), 1));
    EXPECT_TRUE(plan.pieces.at(0).own.contains(change.grown(Int{3} * 4)));
}

TEST_F(Plans, AFaultyLongTurnIsNotSound) {
    const Box map{0, 0, 500, 500};
    const auto is_sound_after = [&](const auto& damage) {
        LongTurn plan = plan_long_turn({&map, 1}, 8, brief(map.grown(99), 2));
        const bool upright = plan.pieces.at(0).own.right < map.right;
        damage(plan.pieces.at(0), upright ? &Box::right : &Box::bottom);
        return is_sound(plan, {&map, 1}, map.grown(99));
    };
    EXPECT_TRUE(is_sound_after([](Piece& /*piece*/, auto /*cut*/) {}));
    EXPECT_FALSE(is_sound_after([](Piece& piece, auto cut) { ++(piece.own.*cut), ++(piece.ground.*cut); }));
    EXPECT_FALSE(is_sound_after([](Piece& piece, auto cut) { --(piece.own.*cut); }));
    EXPECT_FALSE(is_sound_after([](Piece& piece, auto cut) { --(piece.ground.*cut); }));
    EXPECT_FALSE(is_sound_after([](Piece& piece, auto /*cut*/) { ++piece.own.top; }));
}

TEST_F(Plans, FaultyChainsAreNotSound) {
    const Box map{0, 0, 900, 500};
    Chains plan = chains({map}, 2);
    EXPECT_TRUE(is_sound(plan, {&map, 1}, kEverywhere));
    EXPECT_FALSE(is_sound(plan, std::array{map.grown(30)}, kEverywhere));
    ++plan.turn_rounds;
    EXPECT_FALSE(is_sound(plan, {&map, 1}, kEverywhere));
}

TEST_F(Plans, AFaultyTapeIsNotSound) {
    std::vector<Box> slope;
    for (Int x = 0; x < 2000; x += 50) slope.push_back({x, x / 2, x + 50, x / 2 + 500});
    const auto is_sound_after = [&](const auto& damage) {
        Chains plan = chains(slope, 2);
        EXPECT_FALSE(plan.links.back().shape.is_level);
        damage(plan.links.back().shape);
        return is_sound(plan, slope, kEverywhere);
    };
    EXPECT_TRUE(is_sound_after([](Shape& /*shape*/) {}));
    EXPECT_FALSE(is_sound_after([](Shape& shape) { ++shape.strips[1].top; }));
    EXPECT_FALSE(is_sound_after([](Shape& shape) { shape.strips[1].top += kLeastBands * shape.lines; }));
    EXPECT_FALSE(
        is_sound_after([](Shape& shape) { shape.strips[1].first_band = shape.strips[0].first_band; }));
}

TEST_F(Plans, AMissedPairIsNoticed) {
    const Grove grove(Points{{0, 0}, {1, 1}, {70, 63}, {70, 64}, {30, 30}});
    const Bitset& bits = State::of(grove).bits();
    EXPECT_TRUE(holds_every_pair(std::array{Box{0, 0, 2, 2}, Box{70, 63, 71, 65}}, bits));
    EXPECT_FALSE(holds_every_pair(std::array{Box{0, 0, 2, 2}, Box{70, 63, 71, 64}}, bits));
}

}  // namespace
}  // namespace grove::testing
