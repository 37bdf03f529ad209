#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace keyloom::layers {

/// The fixed code of one language, from resources/templates.
///
/// A line that ends in the comment `needs: a b` is kept only for a layer with one of those features; its
/// block and the comments above it go with it. A line that ends in `insert: a` is given that value after its
/// `=`. Of what remains, a layer gets the declarations that it uses, and those that they use.
class Runtime {
public:
    static const Runtime& typeScript();
    static const Runtime& python();

    struct Selection {
        /// The imports and the types that go before the model's code, and what goes after it.
        std::string head;
        std::string support;
    };
    Selection select(const std::set<std::string>& features, const std::set<std::string>& uses,
                     const std::map<std::string, std::string>& insertions) const;

    /// The names that some code uses or declares, without those of fields.
    std::set<std::string> namesIn(const std::string& code) const;
    /// Those of the whole runtime.
    const std::set<std::string>& names() const { return m_names; }

private:
    Runtime(const std::string& folder, const std::string& suffix, bool isPython);

    bool m_isPython;
    std::string m_head;
    std::string m_support;
    std::set<std::string> m_names;
};

} // namespace keyloom::layers
