// [class.base.init] A virtual base is built once, by the most derived class, and is found from every path.
// mode: run
// flags: -std=c++20
// stdout: Device(3) Reader:reader Writer:writer Modem ~Modem ~Writer:writer ~Reader:reader ~Device Device(1) Reader:reader ~Reader:reader ~Device
// oracle: g++-12
#include <cassert>
#include <cstdio>

struct Device {
  int id;
  explicit Device(int id) : id(id) { std::printf(id == 3 ? "Device(%d)" : " Device(%d)", id); }
  virtual ~Device() { std::printf(" ~Device"); }
  virtual const char* name() const { return "device"; }
  virtual int speed() const { return 0; }
};
struct Reader : virtual Device {
  long position = 10;
  Reader() : Device(1) { std::printf(" Reader:%s", static_cast<Device*>(this)->name()); }
  ~Reader() override { std::printf(" ~Reader:%s", name()); }
  const char* name() const override { return "reader"; }
};
struct Writer : virtual Device {
  char pending[3] = {};
  Writer() : Device(2) { std::printf(" Writer:%s", name()); }
  ~Writer() override { std::printf(" ~Writer:%s", static_cast<Device*>(this)->name()); }
  const char* name() const override { return "writer"; }
  int speed() const override { return id * 100 + pending[2]; }
};
struct Modem : Reader, Writer {
  Modem() : Device(3) { std::printf(" Modem"); }
  ~Modem() override { std::printf(" ~Modem"); }
  const char* name() const override { return "modem"; }
};

// [class.cdtor] A virtual base is there before the other bases are.
struct Counter {
  int count = 4;
};
struct Watcher {
  Counter* watched;
  int seen;
  Watcher(Counter* watched, int seen) : watched(watched), seen(seen) {}
};
struct Watched : virtual Counter, Watcher {
  Watched() : Watcher(this, count) {}
};
struct Outer : virtual Watched {};

int main() {
  Outer outer;
  assert(outer.watched == &outer && outer.seen == 4 && Watched().seen == 4);
  Reader* reader = new Modem;
  Device* device = reader;
  assert(reader->speed() == 300 && device->name()[0] == 'm');
  assert(dynamic_cast<Writer*>(reader)->id == 3 && dynamic_cast<Modem*>(device)->position == 10);
  assert(dynamic_cast<void*>(device) == reader);
  delete device;
  {
    Reader alone;
    assert(alone.id == 1 && !dynamic_cast<Writer*>(&alone));
    // variant bad-cast: static_cast<Modem&>(alone).position = 0;
  }
  std::printf("\n");
}
