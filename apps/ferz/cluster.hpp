#pragma once

#include "csp/parallel/long_count.hpp"

namespace ferz::cli {

/// Makes every count of this process one that the cluster shares.
void join_cluster(csp::Cluster& cluster);

/// Null unless the process has joined one.
csp::Cluster* joined_cluster();

/// Whether this process is in a cluster and does not lead it. Then it has nothing to do but count.
bool is_follower();

}  // namespace ferz::cli
