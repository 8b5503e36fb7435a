// [class.pre] A class's own name, and the scope of a qualified declarator, are searched.
// flags: -std=c++20
// oracle: g++-16 clang-23

namespace library {
struct Widget { using Id = int; static constexpr Id base = 5; static const Id next; struct Part; Widget(Id); Id get(Id) const; operator Id() const; ~Widget(); };
template <class T> struct Holder { Holder* self; using Same = Holder; };
constexpr int offset = 1;
}
const int library::Widget::next = base + offset;
struct library::Widget::Part { Id id = offset; };
library::Widget::Widget(Id) {}
library::Widget::~Widget() {}
library::Widget::operator Id() const { return 0; }
auto library::Widget::get(Id id) const -> Id { return id; }
struct Mine : library::Widget, library::Holder<int> { Mine() : Widget(1), Holder() {} Holder<char> other; Holder same; };
struct library::Widget::Widget* elaborated;
static_assert(library::Widget::next == 6 && __is_same(Mine::Holder, library::Holder<int>) && __is_same(decltype(Mine())::Id, int));
using Alias = library::Widget;
void destroy(Alias* p, Mine& m) { p->~Alias(); p->~Widget(); p->library::Widget::~Widget(); p->Alias::~Alias(); m.Widget::get(1); }
typedef struct { int n; } Unnamed, *UnnamedPointer;
static_assert(__is_same(UnnamedPointer, Unnamed*));
#ifndef FIXED
void wrong(Alias* p) { p->~Mine(); } // error: ill-formed
#endif
// variant ill-formed: int unrelated(Alias* p) { return p->Unnamed::n; }
