#pragma once

#include <orrery/host/netplay/detail/server/bits.hpp>
#include <orrery/host/netplay/detail/server/layout.hpp>

// One record as its difference from another: the parts that differ, in those the fields that do,
// and for each of those by how much.

namespace orrery::netplay {

/// As much of a record as one client may have. With no record, the client is to have none.
struct Cleared {
  RecordRef record;
  Clearance clearance = full_clearance;
};

/// It goes by pointers, so it may miss that they are.
bool same_to_client(const Record* a, Clearance of_a, const Record* b, Clearance of_b);

void write_part(BitWriter& writer, const Form& form, const Part& base, const Part& part);
PartRef read_part(BitReader& reader, const Form& form, const Part& base);

/// `base` may be null.
void write_record(BitWriter& writer, const Layout& layout, const Record* base, Clearance of_base,
                  const Record& record, Clearance clearance);
RecordRef read_record(BitReader& reader, const Layout& layout, const Record* base);

}  // namespace orrery::netplay
