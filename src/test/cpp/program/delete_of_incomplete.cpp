// [expr.delete] An incomplete class may be deleted only if it has no destructor to run.
// mode: run
// oracle: none
struct Plain;
struct Owner;

void drop(Plain* plain) { delete plain; }
void drop(Owner* owner) { delete owner; }  // error: bad-delete

struct Plain {
  int value;
};

struct Owner {
#ifndef FIXED
  ~Owner() {}
#endif
};

int main() {
  drop(new Plain);
  drop(static_cast<Owner*>(nullptr));
  drop(new Owner);
}
