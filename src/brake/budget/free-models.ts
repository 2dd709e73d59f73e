const FREE = /[:-]free$/i;
/** A local server as the provider, a file of weights, or one of Ollama's tags, as in `qwen3:14b`. */
const LOCAL =
  /^(?:ollama|ollama_chat|lm[-_]?studio|llama[-.]?cpp|mlx-community)\/|\.gguf$|:(?:latest$|[ae]?[\d.x]+[bm]\b|i?q\d)/i;
/** Ollama also serves models from its own machines. Their tag or their provider says so. */
const CLOUD = /[:-]cloud(?:$|\/)/i;
/** Providers that charge for open models too. Any other name may be one that the user gave to a machine of their own. */
const PAID_PROVIDER =
  /^(?:openrouter|together|fireworks|groq|cerebras|deepinfra|nebius|novita|(?:amazon-)?bedrock|azure|(?:google-)?vertex)[\w-]*\//i;
/** The weights of these families are not published, so no tag makes one local. */
const CLOSED = /(?:^|[/:])(?:claude-|gemini-|grok-[3-9]|gpt-[3-9]|o[1-9]\b)[^/]*$/i;

export function costsNothing(model: string): boolean {
  return FREE.test(model) || (LOCAL.test(model) && ![CLOUD, PAID_PROVIDER, CLOSED].some((paid) => paid.test(model)));
}

/** The model's name, with its provider's in front if only that shows that it is paid for. */
export function billedName(model: string | undefined, provider: string | undefined): string | undefined {
  if (!model || !provider) return model;
  const full = `${provider}/${model}`;
  const isPaid = CLOUD.test(full) || PAID_PROVIDER.test(full);
  return isPaid && costsNothing(model) && !FREE.test(model) ? full : model;
}
