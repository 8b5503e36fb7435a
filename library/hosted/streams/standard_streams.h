// [iostream.objects] The standard streams, which pass each character straight on to the C library.
#include <ext/stdio_sync_filebuf.h>

namespace std {

// It reads ahead once the program has promised not to mix cin with stdin.
struct __standard_input : __gnu_cxx::stdio_sync_filebuf<char> {
  // The first character is the one before the rest, for unget.
  char text[4096] = {};

  using stdio_sync_filebuf::stdio_sync_filebuf;

  int_type underflow() override {
    if (is_synchronised) return stdio_sync_filebuf::underflow();
    if (gptr()) text[0] = gptr()[-1];
    setg(text, text + 1, text + 1 + max(::read(fileno(file()), text + 1, sizeof text - 1), 0L));
    return gptr() == egptr() ? EOF : sgetc();
  }

  int_type uflow() override { return is_synchronised ? stdio_sync_filebuf::uflow() : streambuf::uflow(); }

  streamsize xsgetn(char* to, streamsize size) override {
    return is_synchronised ? stdio_sync_filebuf::xsgetn(to, size) : streambuf::xsgetn(to, size);
  }
};

// A stream that is never destroyed, with the settings that its standard object starts with.
template <class Stream, class Buffer = __gnu_cxx::stdio_sync_filebuf<typename Stream::char_type>>
struct __standard_stream : Stream {
  // The program may give the stream another buffer and forget this one.
  Buffer* original;

  __standard_stream(FILE* file, basic_ostream<typename Stream::char_type>* tied, ios_base::fmtflags flags = {})
      : Stream(new Buffer(file)), original(static_cast<Buffer*>(this->rdbuf())) {
    this->tie(tied);
    this->setf(flags);
  }
};

__standard_stream<ostream> cout(stdout, nullptr);
__standard_stream<ostream> cerr(stderr, &cout, ios_base::unitbuf);
__standard_stream<ostream> clog(stderr, nullptr);
__standard_stream<istream, __standard_input> cin(stdin, &cout);

__standard_stream<wostream> wcout(stdout, nullptr);
__standard_stream<wostream> wcerr(stderr, &wcout, ios_base::unitbuf);
__standard_stream<wostream> wclog(stderr, nullptr);
__standard_stream<wistream> wcin(stdin, &wcout);

}  // namespace std
