#include <orrery/host/control/detail/gate.hpp>
#include <orrery/host/control/detail/secrets.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

/// With the life of a challenge, it bounds how many can be waiting.
constexpr double sign_in_rate = 50;
constexpr std::size_t most_tokens_for_an_agent = 16;

struct Challenge {
  SharedString agent;
};

void describe(Describer<Challenge>& type) {
  type.name("auth/challenge", "");
  type.field("agent", &Challenge::agent, "Its name.").required();
}

struct SignIn {
  SharedString challenge;
  SharedString signature;
};

void describe(Describer<SignIn>& type) {
  type.name("auth/sign-in", "");
  type.field("challenge", &SignIn::challenge, "As it was given.").required();
  type.field("signature", &SignIn::signature, "Of the challenge's text.").required();
}

Value seconds_of(std::chrono::milliseconds life) {
  return std::chrono::duration<double>(life).count();
}

}  // namespace

Gate::Gate(const Project& project, const ServerOptions& options)
    : project_(project), options_(options), token_(make_secret()) {}

Result<Caller> Gate::identify(std::string_view token) {
  if (same_secret(token, token_)) {
    return Caller();
  }
  const std::scoped_lock lock(mutex_);
  // The list is read each time, so that removing an agent signs it out at once.
  if (const std::optional<Pass> pass = find(tokens_, token);
      pass && std::ranges::contains(read_agents(project_).value_or({}), pass->agent)) {
    return Caller{std::string(pass->agent.name.view()), pass->agent.role};
  }
  return fail("unauthorized", "{}",
              token.empty() ? "the request has no token" : "the token is wrong, or has expired")
      .hint(
          "Send 'Authorization: Bearer TOKEN', with the token in .orrery/local/session.json or "
          "one from signing in.");
}

Result<> Gate::charge(const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  return buckets_[caller.name].take(options_.requests_per_second);
}

// A name that is not known gets a challenge too, so a stranger cannot learn who is.
Result<Value> Gate::challenge(const Value& params) {
  const std::scoped_lock lock(mutex_);
  ORRERY_TRY(strangers_.take(sign_in_rate));
  ORRERY_TRY_ASSIGN(const Challenge asked, from_value<Challenge>(params));
  std::erase_if(challenges_, [](const Pass& pass) { return pass.expires <= Clock::now(); });
  // The words keep a signature from being of use to any other program that trusts the key.
  challenges_.push_back(
      {"orrery-sign-in:" + make_secret(), {asked.agent}, Clock::now() + options_.challenge_life});
  return Value::object({{"challenge", challenges_.back().secret},
                        {"expires_in", seconds_of(options_.challenge_life)}});
}

Result<Value> Gate::sign_in(const Value& params) {
  const std::scoped_lock lock(mutex_);
  ORRERY_TRY(strangers_.take(sign_in_rate));
  ORRERY_TRY_ASSIGN(const SignIn answer, from_value<SignIn>(params));
  const std::optional<Pass> challenge = find(challenges_, answer.challenge.view());
  if (!challenge) {
    return fail("unauthorized", "the challenge is unknown, has expired, or has been used")
        .hint("Ask for a new one. Each allows one try.");
  }
  std::erase_if(challenges_, [&](const Pass& pass) { return pass.secret == challenge->secret; });
  const std::vector<Agent> agents = read_agents(project_).value_or({});
  const auto agent = std::ranges::find(agents, challenge->agent.name, &Agent::name);
  if (agent == agents.end() ||
      !is_signed(challenge->secret, answer.signature.view(), agent->key.view())) {
    return fail("unauthorized", "there is no such agent, or this is not its signature")
        .hint("Sign the challenge's text with the key that an admin gave to agent.add.");
  }
  const auto is_its = [&](const Pass& pass) { return pass.agent.name == agent->name; };
  if (std::cmp_greater_equal(std::ranges::count_if(tokens_, is_its), most_tokens_for_an_agent)) {
    tokens_.erase(std::ranges::find_if(tokens_, is_its));
  }
  tokens_.push_back({make_secret(), *agent, Clock::now() + options_.token_life});
  return Value::object({{"token", tokens_.back().secret},
                        {"agent", agent->name},
                        {"role", to_value(agent->role)},
                        {"expires_in", seconds_of(options_.token_life)}});
}

Result<> Gate::Bucket::take(double rate) {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(filled, now);
  used = std::max(0.0, used - rate * elapsed.count());
  if (used + 1 > rate) {
    return fail("rate_limited", "the limit is {} requests a second", rate)
        .hint("Wait a moment, or do more in each request, with transaction or act.");
  }
  ++used;
  return {};
}

std::optional<Gate::Pass> Gate::find(std::vector<Pass>& passes, std::string_view secret) {
  std::erase_if(passes, [now = Clock::now()](const Pass& pass) { return pass.expires <= now; });
  const auto found = std::ranges::find_if(
      passes, [&](const Pass& pass) { return same_secret(pass.secret, secret); });
  return found != passes.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace orrery::detail
