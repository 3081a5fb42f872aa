// What the recipes leave to their reader. The model is the scripted server that OPENAI_BASE_URL names.

import { openai } from "@ai-sdk/openai";
import { tool } from "ai";
import { z } from "zod";

export const model = openai.chat("gpt-5");
export const tools = { today: tool({ inputSchema: z.object({}), execute: () => "Monday" }) };
export const currentUser = async (request) => request.headers.get("X-User") ?? "visitor";
