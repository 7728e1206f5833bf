// Linked lists and trees. A node is told by its members, so it may be the student's own, and behind a smart pointer.
// The driver frees no node, since the student's code may have done so.
namespace judge_call {

template <class N> using AsVal = decltype(sample<N&>().val);
template <class N> using AsValue = decltype(sample<N&>().value);
template <class N> using AsData = decltype(sample<N&>().data);
template <class N> using AsItem = decltype(sample<N&>().item);
template <class N> using AsKey = decltype(sample<N&>().key);

// valueOf returns the field that holds a node's value, or void. It follows valueFields in nodes.go.
template <class N> decltype(auto) valueOf(N& node) {
  if constexpr (valid<AsVal, N>) return (node.val);
  else if constexpr (valid<AsValue, N>) return (node.value);
  else if constexpr (valid<AsData, N>) return (node.data);
  else if constexpr (valid<AsItem, N>) return (node.item);
  else if constexpr (valid<AsKey, N>) return (node.key);
}

// Taking the address fails for void.
template <class N> using NodeValue = Bare<decltype(*&judge_call::valueOf(sample<N&>()))>;
template <class T> using ValueBehind = decltype(&judge_call::valueOf(*sample<T>()));
template <class T>
using AsListPointer = decltype(T(sample<Pointee<T>*>())->next, ValueBehind<decltype((sample<T&>()->next))>(),
                               ValueBehind<T&>());
template <class T>
using AsTreePointer = decltype(T(sample<Pointee<T>*>())->left, ValueBehind<decltype((sample<T&>()->left))>(),
                               ValueBehind<decltype((sample<T&>()->right))>(), ValueBehind<T&>());

template <class N> using AsMadeOfOne = decltype(new N(sample<NodeValue<N>&>()));
template <class N> using AsMadeOfTwo = decltype(new N(sample<NodeValue<N>&>(), {}));
template <class N> using AsMadeOfThree = decltype(new N(sample<NodeValue<N>&>(), {}, {}));
template <class N> using AsMadeOfFour = decltype(new N(sample<NodeValue<N>&>(), {}, {}, {}));
template <class N> using AsMadeOfBraces = decltype(new N{sample<NodeValue<N>&>()});
template <class N> using AsValueSet = decltype(judge_call::valueOf(sample<N&>()) = sample<NodeValue<N>&>());

template <int Sides> struct Nodes {
  template <class T> static constexpr bool isPointer = Sides == 1 ? valid<AsListPointer, T> : valid<AsTreePointer, T>;

  template <class T, class D, Fit F> static constexpr bool fits() {
    if constexpr (isPointer<T>) {
      using N = Pointee<T>;
      return Types::fits<NodeValue<N>, Part<D>, F>() && !same<decltype(create<N>(sample<NodeValue<N>&>())), void>;
    } else {
      return false;
    }
  }

  // A constructor that takes the value comes first, since it may set other fields, such as a height.
  template <class N> static auto create(NodeValue<N>& value) {
    if constexpr (__is_aggregate(N) && valid<AsConstructible, N>) return new N();
    else if constexpr (valid<AsMadeOfOne, N>) return new N(value);
    else if constexpr (valid<AsMadeOfTwo, N>) return new N(value, {});
    else if constexpr (valid<AsMadeOfThree, N>) return new N(value, {}, {});
    else if constexpr (valid<AsMadeOfFour, N>) return new N(value, {}, {}, {});
    else if constexpr (valid<AsConstructible, N>) return new N();
    else if constexpr (valid<AsMadeOfBraces, N>) return new N{value};
  }

  template <class N> static auto& link(N& node, int side) {
    if constexpr (Sides == 1) return node.next;
    else return side == 0 ? node.left : node.right;
  }

  template <class D, class T> static T make(Reader& in) {
    using N = Pointee<T>;
    auto makeNode = [](Reader& from) -> void* {
      auto value = Decoder::make<Part<D>, NodeValue<N>>(from);
      N* node = create<N>(value);
      if constexpr (valid<AsValueSet, N>) judge_call::valueOf(*node) = value;
      return node;
    };
    auto setLink = [](void* parent, int side, void* child) {
      auto& place = link(*static_cast<N*>(parent), side);
      place = point<Bare<decltype(place)>>(child);
    };
    return point<T>(in.nodes(Sides, makeNode, setLink));
  }

  template <class T> static T point(void* node) { return node ? T(static_cast<Pointee<T>*>(node)) : T(); }

  template <class T> static const void* address(const T& pointer) { return pointer ? &*pointer : nullptr; }

  template <class D, class T> static void write(const T& first) {
    if constexpr (isPointer<T>) {
      using N = const Pointee<T>;
      auto child = [](const void* node, int side) { return address(link(*static_cast<N*>(node), side)); };
      auto value = [](const void* node) { Encoder::write<Part<D>>(judge_call::valueOf(*static_cast<N*>(node))); };
      Reply::nodes(Sides, address(first), child, value);
    } else if constexpr (same<T, decltype(nullptr)>) {
      Reply::raw("null");
    } else {
      Encoder::writeUndeclared(first);
    }
  }
};

template <> struct Structure<Kind::Linked> : Nodes<1> {};
template <> struct Structure<Kind::Tree> : Nodes<2> {};

}  // namespace judge_call
