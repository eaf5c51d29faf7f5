#include "apps/ferz/cluster.hpp"

namespace ferz::cli {
namespace {

csp::Cluster* the_cluster = nullptr;

}  // namespace

void join_cluster(csp::Cluster& cluster) { the_cluster = &cluster; }

csp::Cluster* joined_cluster() { return the_cluster; }

bool is_follower() { return the_cluster != nullptr && the_cluster->rank() > 0; }

}  // namespace ferz::cli
