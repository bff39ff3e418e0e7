# A cascade of language models with a judge that is sometimes wrong. The prices (in cents) and the
# odds are made up.
#
# No one sees whether a draft is right. The plan weighs the judge's verdicts against the price of
# another draft, and delivers once it is sure enough. A hard question fools both models, so failed
# drafts also tell it when to stop paying the small one.
#
#   wscrun llm-cascade.yaml --mock -i question='What is 17 times 23?'
name: llm-cascade
inputs:
  question: {default: What is the capital of Australia?}
variables:
  drafted: [no, yes]
  delivered: [no, yes]
hidden:
  difficulty: {easy: 75%, hard: 25%}
  draft: {wrong: 1, right: 0}
goal: delivered
give_up: 40 # a person answers instead
x-endpoint: &endpoint
  url: ${env.LLM_URL}/v1/chat/completions
  auth: {bearer: "${env.LLM_KEY}"}
services:
  write:
    effects: none # asking twice does no harm
    availability: 99%
    request: *endpoint
    save: {answer: "body.choices[0].message.content"}
    providers:
      small_model:
        cost: 0.2
        calls: 3
        request:
          json: {model: small, messages: [{role: user, content: "${input.question}"}]}
        set:
          drafted: yes
          draft:
            right: {difficulty == easy: 85%, else: 20%}
            wrong: {difficulty == easy: 15%, else: 80%}
      large_model:
        cost: 4
        calls: 2
        request:
          json: {model: large, messages: [{role: user, content: "${input.question}"}]}
        set:
          drafted: yes
          draft:
            right: {difficulty == easy: 98%, else: 80%}
            wrong: {difficulty == easy: 2%, else: 20%}
  judge:
    effects: none
    availability: 99%
    when: drafted
    cost: 0.6
    calls: 4
    request:
      <<: *endpoint
      json:
        model: judge
        messages:
          - {role: system, content: Is the answer right? Say only PASS or FAIL.}
          - {role: user, content: "Question: ${input.question}\nAnswer: ${saved.answer}"}
    outcomes:
      pass:
        p: {draft == right: 92%, else: 15%}
        match: body.choices[0].message.content == "PASS"
      fail:
        match: body.choices[0].message.content == "FAIL"
  deliver:
    when: drafted
    cost: {draft == wrong: 80, else: 0} # the harm of a wrong answer
    set: {delivered: yes}
output: {answer: "${saved.answer}"}
