#include "core/layers/code.h"

#include "core/support/lists.h"

namespace keyloom::layers {

Expr Expr::of(ValueView value) {
    if (!isContainer(value.type()))
        return {.value = Value(value)};
    Expr whole = value.is(Type::Map) ? map() : list();
    for (const Field& field : value.fields())
        whole.add(std::string(field.name), of(field.value));
    for (const ValueView element : value.elements())
        whole.parts.push_back(of(element));
    return whole;
}

Expr Expr::call(std::string function, std::vector<Expr> arguments) {
    return {Kind::Call, std::move(function), {}, std::move(arguments)};
}

Expr Expr::lambda(Expr body, std::string argument) {
    return {Kind::Lambda, std::move(argument), {}, {std::move(body)}};
}

Expr& Expr::add(const std::string& label, Expr part) {
    if (!contains(labels, label)) {
        labels.push_back(label);
        parts.push_back(std::move(part));
    }
    return *this;
}

Expr& Expr::addAny(const std::string& label, Expr collection) {
    return collection.parts.empty() ? *this : add(label, std::move(collection));
}

Expr& Expr::addText(const std::string& label, const std::string& content) {
    return content.empty() ? *this : add(label, string(content));
}

Expr& Expr::addFlag(const std::string& label, bool isSet) {
    return isSet ? add(label, of(ValueView::boolean(true))) : *this;
}

TypeRef TypeRef::named(std::string name, std::vector<TypeRef> arguments) {
    return {Kind::Named, std::move(name), std::move(arguments)};
}

TypeRef TypeRef::anyOf(const std::vector<TypeRef>& choices) {
    TypeRef all{Kind::Union};
    for (const TypeRef& choice : choices) {
        if (choice.kind == Kind::Any)
            return choice;
        if (choice.kind == Kind::Union)
            all.arguments.insert(all.arguments.end(), choice.arguments.begin(), choice.arguments.end());
        else
            all.arguments.push_back(choice);
    }
    return all.arguments.size() == 1 ? all.arguments[0] : all;
}

} // namespace keyloom::layers
