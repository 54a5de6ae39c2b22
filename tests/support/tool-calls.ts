/** A function that has the model make one tool call in the chat, approves it if told to, and gives what the model got back. */
export function callerIn(chat, model) {
  return async (name: string, args: object, approve = false): Promise<string> => {
    const done = `Done ${model.requests.length}.`;
    model.reply({ toolCalls: [{ name, arguments: args }] }, done);
    await chat.ask('Please');
    if (approve) await chat.button('Allow once').click();
    await chat.shows(done);
    await chat.idle();
    return model.requests.at(-1).messages.at(-1).content;
  };
}
