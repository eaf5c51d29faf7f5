// A flow of least cost: from each invigilator, whose k-th duty costs k, to the periods.

#include "problems/timetable/detail/invigilation.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/successive_shortest_path_nonnegative_weights.hpp>
#include <map>

namespace ferz::timetable::detail {
namespace {

class DutyFlow {
 public:
  using Edge =
      boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor;

  explicit DutyFlow(std::size_t vertices) : graph_(vertices) {}

  Edge add(std::size_t from, std::size_t to, Cost capacity, double cost) {
    const Edge edge = add_edge(from, to, graph_).first;
    const Edge back = add_edge(to, from, graph_).first;
    put(boost::edge_capacity, graph_, edge, capacity);
    put(boost::edge_weight, graph_, edge, cost);
    put(boost::edge_weight, graph_, back, -cost);
    put(boost::edge_reverse, graph_, edge, back);
    put(boost::edge_reverse, graph_, back, edge);
    return edge;
  }

  void run(std::size_t source, std::size_t sink) {
    boost::successive_shortest_path_nonnegative_weights(graph_, source, sink);
  }

  [[nodiscard]] bool is_full(Edge edge) const {
    return get(boost::edge_residual_capacity, graph_, edge) == 0;
  }

 private:
  // Boost adds up the infinite distances of unreached vertices, which would overflow an integer.
  using Properties = boost::property<
      boost::edge_capacity_t, Cost,
      boost::property<boost::edge_residual_capacity_t, Cost,
                      boost::property<boost::edge_reverse_t, Edge,
                                      boost::property<boost::edge_weight_t, double>>>>;

  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Properties>
      graph_;
};

/// With nobody for them yet.
std::vector<Duty> open_duties(const Session& session, const Timetable& timetable) {
  std::map<std::pair<int, std::optional<Index>>, int> students;
  for (const Resource& student : session.problem.resources) {
    for (const Index exam : student.events) {
      if (const auto& place = timetable[exam]) ++students[{place->period, place->room}];
    }
  }
  std::vector<Duty> all;
  for (const auto& [place, count] : students) {
    for (int left = count; left > 0; left -= session.students_per_invigilator)
      all.push_back({{place.first, place.second}});
  }
  return all;
}

}  // namespace

std::vector<Duty> duties(const Session& session, const Timetable& timetable) {
  auto all = open_duties(session, timetable);
  std::map<int, std::vector<Duty*>> by_period;
  for (Duty& duty : all) by_period[duty.place.period].push_back(&duty);
  const auto& staff = session.invigilators;
  const std::size_t source = staff.size() + session.problem.periods();
  DutyFlow flow(source + 2);
  std::vector<std::tuple<DutyFlow::Edge, Index, int>> offers;
  for (const auto& [period, open] : by_period)
    flow.add(staff.size() + period, source + 1, std::ssize(open), 0);
  for (Index person = 0; person < staff.size(); ++person) {
    int load = 0;
    for (const auto& [period, open] : by_period) {
      if (!staff[person].away.empty() && staff[person].away[period]) continue;
      offers.emplace_back(flow.add(person, staff.size() + period, 1, 0), person, period);
      if (load < staff[person].most_duties) flow.add(source, person, 1, ++load);
    }
  }
  flow.run(source, source + 1);
  for (auto& [period, open] : by_period) {
    // Each room gets one before any gets a second.
    std::map<std::optional<Index>, int> seen;
    std::map<Duty*, int> turns;
    for (Duty* duty : open) turns[duty] = seen[duty->place.room]++;
    std::ranges::stable_sort(open, std::greater(), [&](Duty* duty) { return turns[duty]; });
  }
  for (const auto& [edge, person, period] : offers) {
    if (!flow.is_full(edge)) continue;
    by_period[period].back()->invigilator = person;
    by_period[period].pop_back();
  }
  return all;
}

std::vector<Resource> watched_exams(const Session& session, const Timetable& timetable) {
  std::vector<Resource> staff;
  staff.reserve(session.invigilators.size());
  for (const Invigilator& person : session.invigilators) staff.push_back({person.name});
  if (staff.empty()) return staff;
  for (const auto& [place, invigilator] : duties(session, timetable)) {
    for (Index exam = 0; invigilator && exam < timetable.size(); ++exam) {
      if (timetable[exam] == place) staff[*invigilator].events.push_back(exam);
    }
  }
  return staff;
}

}  // namespace ferz::timetable::detail
