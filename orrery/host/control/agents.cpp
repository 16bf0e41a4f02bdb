#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/control/agents.hpp>
#include <orrery/host/control/detail/agent_file.hpp>
#include <orrery/host/control/detail/secrets.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

using detail::Agent;

constexpr std::string_view agents_path = ".orrery/local/agents.json";
constexpr std::string_view agents_kind = "agents";
constexpr int agents_version = 1;

Result<> write_agents(const Project& project, std::vector<Agent> agents) {
  std::ranges::sort(agents, {}, [](const Agent& agent) { return agent.name.view(); });
  const Value body = Value::object({{"agents", to_value(SharedArray(std::move(agents)))}});
  ORRERY_TRY(project.folder.check_writable(agents_path));
  ORRERY_TRY_ASSIGN(const std::string path, project.folder.resolve(agents_path));
  return write_secret_file(path, write_resource({project.id, body}, agents_kind, agents_version));
}

Result<Value> add(const SessionCall& call, Agent agent) {
  if (agent.name.empty() || agent.name.view().size() > 64) {
    return fail("out_of_range", "an agent's name has 1 to 64 bytes").hint("Choose another.");
  }
  ORRERY_TRY_ASSIGN(agent.key, detail::read_public_key(agent.key.view()));
  ORRERY_TRY_ASSIGN(std::vector<Agent> agents, detail::read_agents(call.session.project()));
  std::erase_if(agents, [&](const Agent& other) { return other.name == agent.name; });
  agents.push_back(agent);
  ORRERY_TRY(write_agents(call.session.project(), std::move(agents)));
  return to_value(agent);
}

struct Remove {
  SharedString name;
};

void describe(Describer<Remove>& type) {
  type.name("agent.remove", "");
  type.field("name", &Remove::name, "The agent.").required();
}

Result<Value> remove(const SessionCall& call, const Remove& parameters) {
  ORRERY_TRY_ASSIGN(std::vector<Agent> agents, detail::read_agents(call.session.project()));
  if (std::erase_if(agents, [&](const Agent& agent) { return agent.name == parameters.name; }) ==
      0) {
    std::vector<std::string_view> names(agents.size());
    std::ranges::transform(agents, names.begin(),
                           [](const Agent& agent) { return agent.name.view(); });
    return fail("unknown_agent", "there is no agent '{}'", parameters.name.view())
        .hint(names.empty() ? "None has been added." : suggest(parameters.name.view(), names));
  }
  ORRERY_TRY(write_agents(call.session.project(), std::move(agents)));
  return Value::object({{"name", parameters.name}});
}

struct List {
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<List>& type) {
  type.name("agent.list", "");
  type.field("limit", &List::limit, limit_doc);
  type.field("cursor", &List::cursor, cursor_doc);
}

Result<Value> list(const SessionCall& call, const List& parameters) {
  ORRERY_TRY_ASSIGN(const std::vector<Agent> agents, detail::read_agents(call.session.project()));
  return paged_reply("agents", agents.size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t index) { return to_value(agents[index]); });
}

}  // namespace

void detail::describe(Describer<Agent>& type) {
  type.name("agent.add", "");
  type.field("name", &Agent::name, "What it signs in as, and what Owner calls it.").required();
  type.field("key", &Agent::key,
             "Its Ed25519 public key: hexadecimal, base64, or the text of a PEM or .pub file.")
      .required();
  type.field("role", &Agent::role, "What it may do.");
}

Result<std::vector<Agent>> detail::read_agents(const Project& project) {
  const std::string path = format_text("{}/{}", project.folder.path(), agents_path);
  if (!is_secret_file(path)) {
    return std::vector<Agent>();
  }
  const auto agents = read_file(path)
                          .and_then([](const auto& text) {
                            return parse_resource(text, agents_kind, agents_version);
                          })
                          .and_then([](const Resource& file) {
                            return from_value<SharedArray<Agent>>(file.body["agents"]);
                          });
  if (!agents) {
    return fail(agents.error()).in_file(agents_path);
  }
  return std::vector(agents->begin(), agents->end());
}

void register_agents(Registry& registry) {
  add_session_command<Agent>(
      registry,
      {"agent.add", Effect::serves,
       "Lets an agent sign in with its key, on this machine. To change a key or a role signs the "
       "agent out.",
       R"({"name": "scout", "role": "observer", )"
       R"("key": "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"})"},
      add);
  add_session_command<Remove>(registry,
                              {"agent.remove", Effect::serves,
                               "Signs an agent out, and forgets its key.", R"({"name": "scout"})"},
                              remove);
  add_session_command<List>(
      registry, {"agent.list", Effect::serves, "Lists those who may sign in.", "{}"}, list);
}

}  // namespace orrery
