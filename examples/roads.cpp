// The cheapest route on a road map, from C++11: lambdas as callbacks, and a result that frees itself.
#include <puzzlesearch.h>

#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

// A state must be plain bytes, so a town is a char. The containers stay in the context.
using RoadMap = std::map<char, std::map<char, double>>;

struct Result : ps_result {
    Result() : ps_result() {}
    Result(const Result &) = delete;
    Result &operator=(const Result &) = delete;
    ~Result() { ps_result_free(this); }
};

static std::string cheapest_route(RoadMap &roads, char from, char to)
{
    ps_space space = {};
    space.state_size = sizeof(char);
    space.context = &roads;
    space.neighbors = [](const void *state, ps_edges *out, void *context) noexcept {
        try {
            for (const auto &road : static_cast<RoadMap *>(context)->at(*static_cast<const char *>(state)))
                ps_emit(out, &road.first, 0, road.second);
        } catch (const std::exception &error) {
            ps_edges_fail(out, error.what());
        }
    };

    Result route;
    if (ps_astar(&space, &from, &to, nullptr, &route) != PS_OK) throw std::runtime_error(ps_last_error());
    return std::string(static_cast<const char *>(route.states), route.length + 1);
}

int main()
{
    RoadMap roads = {{'A', {{'B', 2}, {'C', 7}}}, {'B', {{'C', 3}, {'D', 8}}}, {'C', {{'D', 1.5}}}};
    for (char from : {'A', 'Z'}) {
        try {
            std::cout << cheapest_route(roads, from, 'D') << '\n';
        } catch (const std::exception &error) {
            std::cout << "no route from " << from << ": " << error.what() << '\n';
        }
    }
}
