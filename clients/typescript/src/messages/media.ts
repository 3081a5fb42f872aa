// The stand-ins for attachments. They are named as in OpenAI's Chat Completions, whichever SDK the media came from.

export const IMAGE = "[image_url]";
const AUDIO = "[input_audio]";
const FILE = "[file]";

const IMAGE_TYPE = /^(input_image|image|image[-_].*|computer_screenshot)$/;
const AUDIO_TYPE = /^(input_|output_)?audio$/;
const FILE_TYPE = /^(input_file|file|file-.*|document|media|(input_)?video|video_url|container_upload)$/;
const PAYLOAD_FIELDS = ["data", "blob", "base64", "base64Data", "file_data", "image", "image_url"];
const WRAPPER_FIELDS = ["source", "file", "input_audio", "image_url"];
const DATA_URLS = /data:[\w.+-]*\/[\w.+;=-]*;base64,[\w+/=-]*/g;

type Part = Record<string, unknown>;

/** Returns undefined if the part is not media. */
export function standInFor(part: Part): string | undefined {
  const type = typeof part.type === "string" ? part.type : "";
  if (IMAGE_TYPE.test(type)) return IMAGE;
  if (AUDIO_TYPE.test(type)) return AUDIO;
  if (FILE_TYPE.test(type)) return standInByMediaType(mediaTypeOf(part) ?? "");
  return undefined;
}

/** Outside a message's content a type alone proves nothing: a tool that lists a folder says `type: "file"` too. */
export function attachmentStandIn(value: Part): string | undefined {
  const isNodeBuffer = value.type === "Buffer" && Array.isArray(value.data);
  if (isNodeBuffer || ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob) return FILE;

  const hasPayload = PAYLOAD_FIELDS.some((name) => typeof value[name] === "string");
  const hasWrapper = WRAPPER_FIELDS.some((name) => value[name] instanceof Object);
  const standIn = standInFor(value);
  if (standIn && (hasPayload || hasWrapper || (value.type as string).startsWith("input_"))) return standIn;

  const mediaType = mediaTypeOf(value);
  if (mediaType !== undefined && hasPayload) return standInByMediaType(mediaType);
  return undefined;
}

export function withoutDataUrls(text: string): string {
  return text.replace(DATA_URLS, FILE);
}

export function holdsStandIn(text: string): boolean {
  return [IMAGE, AUDIO, FILE].some((standIn) => text.includes(standIn));
}

function mediaTypeOf(part: Part): string | undefined {
  const given = [part.mediaType, part.media_type, part.mimeType, part.mime_type];
  return given.find((mediaType) => typeof mediaType === "string");
}

function standInByMediaType(mediaType: string): string {
  if (mediaType.startsWith("image")) return IMAGE;
  if (mediaType.startsWith("audio")) return AUDIO;
  return FILE;
}
